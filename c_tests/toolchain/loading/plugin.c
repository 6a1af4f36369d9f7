/* Leaves an object in the thread's pool, whose finalizer is in this image. */
#include <objrt.h>

static int finalized;

static void finalize(id object) {
    (void)object;
    finalized++;
}

/* How many objects of earlier calls have died. */
int plugin_work(void) {
    static Class cls;
    if (!cls) cls = objc_class_define("PluginObject", NULL, 8, finalize);
    objc_autorelease(objc_object_new(cls));
    return finalized;
}
