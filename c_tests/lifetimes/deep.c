/* Destruction of long chains on small stacks. */
#include <ucontext.h>

#include "node.h"

enum { LENGTH = ROUNDS(1000000) };
static id head;

/* Allocating would reuse the owner's memory if that had been freed. */
static void read_owner(id dying) {
    objc_release(objc_object_new(node_class));
    if (node(dying)->owner) CHECK_EQ(node(node(dying)->owner)->child, dying);
}

static id new_chain(int length, void (*on_death)(id)) {
    id first = NULL;
    for (int i = 0; i < length; i++) {
        id next = first;
        node(first = new_node(on_death))->child = next;
        if (next) node(next)->owner = first;
    }
    return first;
}

static void *release_head(void *unused) {
    objc_release(head);
    return unused;
}

TEST(a_million_nodes_die_on_a_small_stack_and_can_read_their_owners) {
    head = new_chain(LENGTH, read_owner);
    on_threads(1, release_head);
    CHECK_EQ(new_deaths(), 2 * LENGTH);
}

TEST(so_does_a_chain_of_associations) {
    head = NULL;
    for (int i = 0; i < LENGTH / 2; i++) {
        id next = head;
        objc_setAssociatedObject(head = new_node(NULL), &head, next, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        objc_release(next);
    }
    on_threads(1, release_head);
    CHECK_EQ(new_deaths(), LENGTH / 2);
}

static void release_head_and_return(void) { objc_release(head); }

static void on_a_coroutine(void (*body)(void)) {
    static char stack[128 << 10];
    ucontext_t caller, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, body, 0);
    swapcontext(&caller, &coroutine);
}

static void release_child_from_a_large_frame(id dying) {
    volatile char frame[24 << 10];
    frame[0] = 1;
    objc_storeStrong(&node(dying)->child, NULL);
    CHECK(frame[0]);
}

TEST(so_does_a_chain_on_a_coroutine) {
    void (*on_death[])(id) = {NULL, release_child_from_a_large_frame};
    for (int i = 0; i < 2; i++) {
        head = new_chain(LENGTH / 10, on_death[i]);
        on_a_coroutine(release_head_and_return);
        CHECK_EQ(new_deaths(), LENGTH / 10);
    }
}

__attribute__((noinline)) static void compare_arrays_beneath(size_t bytes) {
    volatile char frame[bytes];
    frame[0] = 1;
    id first = objc_array_new(), second = objc_array_new();
    CHECK(objc_equal(first, second));
    objc_release(first), objc_release(second);
    CHECK(frame[0]);
}

static void compare_arrays_at_each_depth(void) {
    for (size_t bytes = 1; bytes < 64 << 10; bytes += 4 << 10) compare_arrays_beneath(bytes);
}

TEST(a_coroutines_own_depth_is_not_taken_for_nesting) { on_a_coroutine(compare_arrays_at_each_depth); }

static void expect_child_to_die_at_once(id dying) {
    long before = deaths;
    objc_storeStrong(&node(dying)->child, NULL);
    CHECK_EQ(deaths - before, node(dying)->value);
}

TEST(while_the_stack_has_room_a_child_dies_inside_its_release) {
    enum { DEPTH = 2000 };
    long descendants = DEPTH;
    head = new_chain(DEPTH, expect_child_to_die_at_once);
    for (id each = head; each; each = node(each)->child) node(each)->value = --descendants;
    objc_release(head);
    CHECK_EQ(new_deaths(), DEPTH);
}

static void hang_a_value_on_owner(id dying) {
    id value = new_node(NULL);
    objc_setAssociatedObject(node(dying)->owner, &head, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_release(value);
}

TEST(what_a_child_hangs_on_its_owner_dies_with_the_owner) {
    head = new_chain(LENGTH / 10, hang_a_value_on_owner);
    on_threads(1, release_head);
    CHECK_EQ(new_deaths(), 2 * (LENGTH / 10));
}
