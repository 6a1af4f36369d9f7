/* Byte order. Both supported processors are little-endian. */
#pragma once

#import <Foundation/NSObjCRuntime.h>

enum { NS_UnknownByteOrder, NS_LittleEndian, NS_BigEndian };

NS_INLINE long NSHostByteOrder(void) { return NS_LittleEndian; }

/* NSSwapInt, NSSwapBigIntToHost, NSSwapHostIntToBig, the two for Little, and so on by type. */
#define _NS_SWAPS(Name, type, bits)                                                 \
    NS_INLINE type NSSwap##Name(type x) { return __builtin_bswap##bits(x); }        \
    NS_INLINE type NSSwapBig##Name##ToHost(type x) { return __builtin_bswap##bits(x); } \
    NS_INLINE type NSSwapHost##Name##ToBig(type x) { return __builtin_bswap##bits(x); } \
    NS_INLINE type NSSwapLittle##Name##ToHost(type x) { return x; }                 \
    NS_INLINE type NSSwapHost##Name##ToLittle(type x) { return x; }
_NS_SWAPS(Short, unsigned short, 16)
_NS_SWAPS(Int, unsigned int, 32)
_NS_SWAPS(Long, unsigned long, 64)
_NS_SWAPS(LongLong, unsigned long long, 64)
#undef _NS_SWAPS
