/* The locks behind @synchronized. */
#ifndef OBJRT_OBJC_SYNC_H
#define OBJRT_OBJC_SYNC_H

#include <objc/objc.h>

/** Takes the object's recursive lock. With nil it does nothing, and succeeds. */
OBJC_EXPORT int objc_sync_enter(id object);

/** Gives the lock back, or returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR. */
OBJC_EXPORT int objc_sync_exit(id object);

#endif
