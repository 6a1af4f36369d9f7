/* objc_memory_region, for an address of each kind. */
#include <fcntl.h>
#include <objrt.h>
#include <pthread.h>
#include <sys/mman.h>

#include "check.h"

#define CHECK_REGION(pointer, name) CHECK_STR(objc_region_name(objc_memory_region(pointer)), name)

static const int constants[] = {1, 2, 3};
static const void *const relocated[] = {constants};
static char initialised[] = "xyz";
static char zeroed[1 << 20];

static void *look_from_another_thread(void *first_threads_local) {
    char local[2] = "";
    CHECK_REGION(local, "stack");
    CHECK(objc_memory_region(first_threads_local) != OBJC_REGION_STACK);
    return NULL;
}

TEST(the_image) {
    CHECK_REGION((const void *)(uintptr_t)look_from_another_thread, "code");
    CHECK_REGION(constants, "constants");
    CHECK_REGION(relocated, "constants");
    CHECK_REGION(initialised, "data");
    CHECK_REGION(&zeroed[sizeof zeroed - 2], "zeroed data");
    CHECK_REGION(object_getClassName(NULL), "constants");
}

TEST(odd_addresses_are_addresses) {
    char local[2] = "", *block = malloc(2);
    for (int offset = 0; offset < 2; offset++) {
        CHECK_REGION(&"literal"[offset], "constants");
        CHECK_REGION(initialised + offset, "data");
        CHECK_REGION(zeroed + offset, "zeroed data");
        CHECK_REGION(local + offset, "stack");
        CHECK_REGION(block + offset, "heap");
    }
    free(block);
}

TEST(values) {
    CHECK_REGION(objc_tagged_encode(OBJC_TAG_NUMBER, 0x12), "tagged");
    CHECK_REGION(OBJC_STRING("literal"), "constants");
    id small = objc_object_new(objc_lookUpClass("NSObject"));
    id large = objc_object_new(objc_class_define("Large", NULL, 1 << 20, NULL));
    CHECK_REGION(small, "heap");
    CHECK_REGION(large, "heap");
    objc_release(small);
    objc_release(large);
}

TEST(each_thread_has_its_own_stack) {
    pthread_t thread;
    long local = 0;
    CHECK_EQ(pthread_create(&thread, NULL, look_from_another_thread, &local), 0);
    pthread_join(thread, NULL);
}

TEST(anything_else) {
    CHECK_REGION(NULL, "other");
    CHECK_REGION((const void *)4096, "other");
    int file = open("/proc/self/exe", O_RDONLY);
    void *mapped = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    CHECK(mapped != MAP_FAILED);
    CHECK_REGION(mapped, "other");
    munmap(mapped, 1);
    close(file);
    CHECK_STR(objc_region_name(-1), "other");
}
