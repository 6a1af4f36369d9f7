/* Constant strings for C and C++, which live in the program's image and are never allocated. */
#ifndef OBJRT_STRING_H
#define OBJRT_STRING_H

#include <stddef.h>
#include <stdint.h>

#include "types.h"

/** Private. An Objective-C literal's record, with room to convert UTF-8 on first use. */
struct objc_constant_string {
    const void *isa;
    int flags, hash;
    const char *bytes;
    size_t length;
    uint16_t *units;
    size_t unit_count;
};

#ifdef __cplusplus
extern "C" {
#endif
/** Private. The class of constant strings, under the name that clang refers to. */
extern int __CFConstantStringClassReference[];
#ifdef __cplusplus
}
#endif

#define OBJC_STRING_RECORD_(record, literal)                                                    \
    static uint16_t record##_units[sizeof("" literal)];                                         \
    static struct objc_constant_string record = {__CFConstantStringClassReference, 0, 0,        \
                                                 literal, sizeof(literal) - 1, record##_units, 0}

#if defined(__OBJC__)
#define OBJC_STRING_ID_(record) ((__bridge id)(void *)&record)
#elif defined(__cplusplus)
#define OBJC_STRING_ID_(record) reinterpret_cast<id>(&record)
#else
#define OBJC_STRING_ID_(record) ((id)&record)
#endif

/** An immortal string with the text of a UTF-8 literal, as an expression inside a function. */
#define OBJC_STRING(literal)                               \
    __extension__({                                        \
        OBJC_STRING_RECORD_(objc_string_record, literal);  \
        __asm__(""); /* Or clang 14 may leave it zero. */  \
        OBJC_STRING_ID_(objc_string_record);               \
    })

/** Defines `static id const name` as such a string, at any scope. */
#define OBJC_STRING_CONSTANT(name, literal)              \
    OBJC_STRING_RECORD_(objc_string_##name##_, literal); \
    static id const name = OBJC_STRING_ID_(objc_string_##name##_)

#endif
