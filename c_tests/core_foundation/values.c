/* Core Foundation's numbers, data, dates, errors and allocators, and what any object can do. */
#include <objrt.h>

#include "text.h"

TEST(a_small_number_is_the_tagged_value_of_objrt_h) {
    CFNumberRef number = CFNumberCreate(NULL, kCFNumberIntType, &(int){300});
    CHECK(objc_is_tagged((id)number));
    CHECK_EQ(CFGetRetainCount(number), LONG_MAX);
    CHECK(CFNumberGetType(number) == kCFNumberSInt32Type && CFNumberGetByteSize(number) == 4 && !CFNumberIsFloatType(number));
    double real;
    SInt8 narrow[2] = {0, 9};
    CHECK(CFNumberGetValue(number, kCFNumberDoubleType, &real) && real == 300);
    CHECK(!CFNumberGetValue(number, kCFNumberSInt8Type, narrow) && narrow[0] == 44 && narrow[1] == 9);
    CHECK_EQ(CFNumberCompare(number, kCFNumberPositiveInfinity, NULL), kCFCompareLessThan);

    CFNumberRef fraction = CFNumberCreate(NULL, kCFNumberCGFloatType, &(double){0.1});
    CHECK(CFNumberGetType(fraction) == kCFNumberFloat64Type && !CFNumberGetValue(fraction, kCFNumberFloatType, NULL));
    CHECK_NEW_TEXT(CFCopyDescription(fraction), "0.1");
    CFRelease(fraction);
    CHECK(CFNumberGetValue(kCFNumberNaN, kCFNumberDoubleType, &real) && isnan(real));
    CHECK(CFBooleanGetValue(kCFBooleanTrue) && !CFBooleanGetValue(kCFBooleanFalse));
    CHECK_FATAL("17 is not a CFNumberType", CFNumberGetValue(number, 17, NULL));
}

TEST(the_inline_paths_agree_with_the_functions) {
    const long samples[] = {0, -5, LONG_MAX, LONG_MIN};
    for (int i = 0; i < 4; i++) {
        CFNumberRef quick = CFNumberCreate(NULL, kCFNumberLongType, &samples[i]), called = (CFNumberCreate)(NULL, kCFNumberLongType, &samples[i]);
        long read = 1, read_by_call = 1;
        CHECK(CFNumberGetValue(called, kCFNumberLongType, &read) && (CFNumberGetValue)(quick, kCFNumberLongType, &read_by_call));
        CHECK(read == samples[i] && read_by_call == read && CFNumberGetType(quick) == CFNumberGetType(called));
        CFRelease(quick);
        (CFRelease)(called);
    }
    long cut;
    CFNumberRef fraction = CFNumberCreate(NULL, kCFNumberDoubleType, &(double){2.5});
    CHECK(!CFNumberGetValue(fraction, kCFNumberLongType, &cut) && cut == 2);
    CFRelease(fraction);
}

TEST(some_unsigned_values_fit_the_signed_type) {
    uint8_t byte;
    uint64_t large;
    CHECK(CFNumberGetValue((CFNumberRef)objc_number_from_int32(200), kCFNumberCharType, &byte) && byte == 200);
    CHECK(!CFNumberGetValue((CFNumberRef)objc_number_from_uint32(UINT32_MAX), kCFNumberIntType, NULL));
    CFNumberRef largest = (CFNumberRef)objc_number_from_uint64(UINT64_MAX);
    CHECK(CFNumberGetValue(largest, kCFNumberLongLongType, &large) && large == UINT64_MAX);
    CFRelease(largest);
}

TEST(each_type_has_its_own_id) {
    const struct { CFTypeRef object; CFTypeID type; const char *name; } samples[] = {
        {CFSTR("a"), CFStringGetTypeID(), "CFString"},
        {kCFNull, CFNullGetTypeID(), "CFNull"},
        {kCFBooleanTrue, CFBooleanGetTypeID(), "CFBoolean"},
        {kCFNumberNaN, CFNumberGetTypeID(), "CFNumber"},
        {kCFAllocatorNull, CFAllocatorGetTypeID(), "CFAllocator"},
        {CFDateCreate(NULL, 1), CFDateGetTypeID(), "CFDate"},
        {CFDataCreateMutable(NULL, 0), CFDataGetTypeID(), "CFData"},
        {CFCharacterSetCreateMutable(NULL), CFCharacterSetGetTypeID(), "CFCharacterSet"},
        {CFErrorCreate(NULL, kCFErrorDomainPOSIX, 1, NULL), CFErrorGetTypeID(), "CFError"},
        {CFArrayCreate(NULL, NULL, 0, NULL), CFArrayGetTypeID(), "CFArray"},
        {CFDictionaryCreateMutable(NULL, 0, NULL, NULL), CFDictionaryGetTypeID(), "CFDictionary"},
        {CFSetCreate(NULL, NULL, 0, &kCFTypeSetCallBacks), CFSetGetTypeID(), "CFSet"},
        {CFBagCreate(NULL, NULL, 0, NULL), CFBagGetTypeID(), "CFBag"},
        {CFBinaryHeapCreate(NULL, 0, NULL, NULL), CFBinaryHeapGetTypeID(), "CFBinaryHeap"},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        CHECK_EQ(CFGetTypeID(samples[i].object), samples[i].type);
        CHECK_NEW_TEXT(CFCopyTypeIDDescription(samples[i].type), samples[i].name);
        CFStringRef description = CFCopyDescription(samples[i].object);
        CHECK(CFStringGetLength(description) > 0);
        CFRelease(description);
        CFRelease(samples[i].object);
    }
    CHECK_FATAL("<null>\n", CFShow(kCFNull); abort());
}

TEST(references_are_counted) {
    CFDataRef data = CFDataCreate(NULL, (const UInt8 *)"abc", 3);
    void *pool = objc_autoreleasePoolPush();
    CHECK(CFMakeCollectable(data) == data && CFGetRetainCount(data) == 1 && !CFMakeCollectable(NULL));
    CHECK(CFAutorelease(CFRetain(data)) == data && CFGetRetainCount(data) == 2);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(CFGetRetainCount(data), 1);
    CFRelease(data);
}

TEST(data_changes_and_is_searched) {
    CFMutableDataRef data = CFDataCreateMutable(NULL, 0);
    CFDataAppendBytes(data, (const UInt8 *)"abcd", 4);
    CFDataAppendBytes(data, CFDataGetBytePtr(data), 4);
    CFDataReplaceBytes(data, CFRangeMake(1, 1), (const UInt8 *)"XY", 2);
    CFDataDeleteBytes(data, CFRangeMake(0, 1));
    CFDataIncreaseLength(data, 1);
    CHECK_STR((const char *)CFDataGetBytePtr(data), "XYcdabcd");
    CFDataRef wanted = CFDataCreate(NULL, (const UInt8 *)"cd", 2);
    CHECK_EQ(CFDataFind(data, wanted, CFRangeMake(1, 8), kCFDataSearchBackwards).location, 6);
    CHECK_EQ(CFDataFind(data, wanted, CFRangeMake(1, 8), kCFDataSearchAnchored).location, kCFNotFound);
    UInt8 bytes[3] = {0};
    CFDataGetBytes(data, CFRangeMake(3, 2), bytes);
    CHECK_STR((char *)bytes, "da");
    CHECK_FATAL("exceeds data length 9", CFDataGetBytes(data, CFRangeMake(8, 2), bytes));
    CHECK_FATAL("expected NSMutableData", CFDataSetLength((CFMutableDataRef)wanted, 0));
    CFRelease(wanted);
    CFRelease(data);
}

TEST(data_may_be_written_up_to_its_capacity_before_it_has_a_length) {
    CFMutableDataRef data = CFDataCreateMutable(NULL, 8);
    UInt8 *bytes = CFDataGetMutableBytePtr(data);
    memcpy(bytes, "abcde", 5);
    CFDataSetLength(data, 8);
    CHECK(CFDataGetBytePtr(data) == bytes && !memcmp(bytes, "abcde\0\0", 8));
    CFDataSetLength(data, 2);
    CFDataSetLength(data, 8);
    CFMutableDataRef copy = CFDataCreateMutableCopy(NULL, 4, data);
    CHECK(CFDataGetLength(copy) == 8 && !memcmp(CFDataGetBytePtr(copy), "ab\0\0\0\0\0", 8));
    CHECK(!CFDataCreateMutable(NULL, -1));
    CFRelease(copy);
    CFRelease(data);
}

static void *take(CFIndex size, CFOptionFlags hint, void *live) { return *(int *)live += 1 + (int)hint, malloc((size_t)size); }
static void give(void *block, void *live) { --*(int *)live, free(block); }
static void finish(const void *live) { *(int *)live -= 100; }

TEST(an_allocator_frees_what_data_refers_to) {
    int live = 0;
    CFAllocatorContext context = {.info = &live, .release = finish, .allocate = take, .deallocate = give};
    CFAllocatorRef allocator = CFAllocatorCreate(NULL, &context);
    UInt8 *bytes = CFAllocatorAllocate(allocator, 8, 0);
    CFDataRef data = CFDataCreateWithBytesNoCopy(NULL, bytes, 8, allocator);
    CFRelease(allocator);
    CHECK(CFDataGetBytePtr(data) == bytes && live == 1);
    CFRelease(data);
    CHECK_EQ(live, -100);
    CHECK(!CFAllocatorAllocate(kCFAllocatorNull, 8, 0) && !CFAllocatorAllocate(NULL, -1, 0));
    CHECK(!CFAllocatorReallocate(NULL, CFAllocatorAllocate(NULL, 8, 0), 0, 0));
}

TEST(dates_count_from_2001) {
    CFDateRef early = CFDateCreate(NULL, 10), now = CFDateCreate(NULL, CFAbsoluteTimeGetCurrent());
    CHECK(labs((long)(CFDateGetAbsoluteTime(now) + kCFAbsoluteTimeIntervalSince1970) - time(NULL)) < 60);
    CHECK(CFDateCompare(now, early, NULL) == kCFCompareGreaterThan && CFDateGetTimeIntervalSinceDate(early, now) < 0);
    CFRelease(early);
    CFRelease(now);
}

TEST(an_error_explains_itself) {
    const void *keys[] = {kCFErrorLocalizedDescriptionKey, kCFErrorLocalizedFailureReasonKey};
    const void *values[] = {CFSTR("It broke."), CFSTR("It was old.")};
    CFErrorRef error = CFErrorCreateWithUserInfoKeysAndValues(NULL, CFSTR("a domain of its own"), -3, keys, values, 2);
    CHECK_TEXT(CFErrorGetDomain(error), "a domain of its own");
    CHECK_EQ(CFErrorGetCode(error), -3);
    CHECK_NEW_TEXT(CFErrorCopyDescription(error), "It broke.");
    CHECK_NEW_TEXT(CFErrorCopyFailureReason(error), "It was old.");
    CHECK(!CFErrorCopyRecoverySuggestion(error));
    CHECK_EQ(CFGetRetainCount(error), 1);
    CFRelease(error);
}

TEST(bytes_swap) {
    CHECK(CFSwapInt16(0x0102) == 0x0201 && CFSwapInt32HostToBig(1) == 1 << 24 && CFSwapInt64LittleToHost(5) == 5);
    CHECK_EQ(CFConvertFloatHostToSwapped(1).v, 0x803f);
    CHECK(CFConvertDoubleSwappedToHost(CFConvertDoubleHostToSwapped(0.1)) == 0.1);
}
