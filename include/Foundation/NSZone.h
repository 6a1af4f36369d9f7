/* Zones. As on Apple's systems, there is only the one heap. */
#pragma once

#include <stdlib.h>

#import <Foundation/NSObjCRuntime.h>

typedef struct _NSZone NSZone;

NS_INLINE NSZone *NSDefaultMallocZone(void) { return NULL; }

NS_INLINE void *NSZoneMalloc(__unused NSZone *zone, NSUInteger size) { return malloc(size); }

NS_INLINE void *NSZoneCalloc(__unused NSZone *zone, NSUInteger count, NSUInteger size) {
    return calloc(count, size);
}

NS_INLINE void *NSZoneRealloc(__unused NSZone *zone, void *memory, NSUInteger size) {
    return realloc(memory, size);
}

NS_INLINE void NSZoneFree(__unused NSZone *zone, void *memory) { free(memory); }
