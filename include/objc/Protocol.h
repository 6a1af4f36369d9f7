/* The class of protocols. Inspect them with the functions of <objc/runtime.h>. */
#ifndef OBJRT_OBJC_PROTOCOL_H
#define OBJRT_OBJC_PROTOCOL_H

#include <objc/NSObject.h>

#ifdef __OBJC__
OBJC_VISIBLE
@interface Protocol : NSObject
@end
#endif

#endif
