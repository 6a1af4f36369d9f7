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

TEST(so_does_a_chain_on_a_coroutine) {
    static char stack[128 << 10];
    ucontext_t caller, coroutine;
    head = new_chain(LENGTH / 10, NULL);
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, release_head_and_return, 0);
    swapcontext(&caller, &coroutine);
    CHECK_EQ(new_deaths(), LENGTH / 10);
}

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
