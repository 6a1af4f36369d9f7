/* Makes, checks and frees a few megabytes of small objects, twice, on two threads. */
#include <objrt.h>
#include <pthread.h>
#include <stdio.h>

enum { COUNT = 50000 };

static void *churn(void *cls) {
    static id objects[COUNT];
    for (size_t i = 0; i < COUNT; i++) objects[i] = objc_object_new(cls);
    void *pool = objc_autoreleasePoolPush();
    size_t alive = 0;
    for (size_t i = 0; i < COUNT; i++) alive += objc_retain_count(objc_autorelease(objects[i])) == 1;
    objc_autoreleasePoolPop(pool);
    return (void *)alive;
}

int main(void) {
    Class cls = objc_class_define("Small", NULL, 40, NULL);
    pthread_t thread;
    void *on_thread;
    if (pthread_create(&thread, NULL, churn, cls) != 0) return 1;
    pthread_join(thread, &on_thread);
    printf("%zu objects\n", (size_t)on_thread + (size_t)churn(cls));
    return 0;
}
