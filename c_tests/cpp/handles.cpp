// Strong and weak handles, make<T>, and the guards.
// cflags: -std=c++11
#include <objrt.hpp>

#include <memory>
#include <thread>
#include <unordered_set>
#include <vector>

#include "check.h"

using objrt::make;
using objrt::strong;
using objrt::weak;

struct Node {
    static int alive;
    int number;
    strong<Node> next;
    weak<Node> previous;

    explicit Node(int number) : number(number) { alive++; }
    ~Node() { alive--; }
};
int Node::alive;

static size_t count_of(objrt::borrowed object) { return objc_retain_count(object.get()); }

static_assert(sizeof(objrt::value) == sizeof(id) && sizeof(strong<Node>) == sizeof(id) && sizeof(weak<Node>) == sizeof(id),
              "a handle is one word");
static_assert(std::is_nothrow_move_constructible<strong<Node>>::value, "a vector moves its handles");
static_assert(std::is_convertible<strong<Node>, objrt::value>::value &&
                  std::is_convertible<strong<Node>, strong<const Node>>::value,
              "a handle may forget its type, or gain const");
static_assert(!std::is_constructible<strong<Node>, objrt::value>::value &&
                  !std::is_constructible<strong<Node>, strong<const Node>>::value &&
                  !std::is_constructible<weak<Node>, strong<const Node>>::value &&
                  !std::is_constructible<objrt::value, id>::value,
              "a handle never guesses a type or an ownership");
static_assert(!std::is_constructible<objrt::lock, objrt::value>::value, "a lock does not borrow from a temporary");

TEST(copies_count_and_moves_do_not) {
    strong<Node> first = make<Node>(7);
    CHECK_EQ(count_of(first), 1);
    strong<Node> second = first;
    CHECK_EQ(count_of(first), 2);
    objrt::value third = std::move(second);
    CHECK(!second && third == first && count_of(first) == 2);

    strong<Node> &same = first;
    first = same;
    first = std::move(same);
    CHECK((*first).number == 7 && count_of(first) == 2);
    first = nullptr;
    CHECK(first == nullptr && third != nullptr && Node::alive == 1);
    third = nullptr;
    CHECK_EQ(Node::alive, 0);
}

TEST(ownership_passes_to_and_from_c) {
    id raw = make<Node>(1).detach();
    CHECK_EQ(count_of(objrt::retain(raw)), 2);
    CHECK_EQ(count_of(objrt::adopt(raw)), 1);
    CHECK_EQ(Node::alive, 0);
}

TEST(a_handle_may_be_assigned_what_only_its_object_owns) {
    strong<Node> head = make<Node>(1);
    head->next = make<Node>(2);
    head->next->next = make<Node>(3);
    head = head->next;
    head = std::move(head->next);
    CHECK(head->number == 3 && Node::alive == 1);
}

TEST(a_long_chain_does_not_overflow_the_stack) {
    strong<Node> head;
    for (int number = 0; number < 100000; number++) {
        strong<Node> node = make<Node>(number);
        node->next = std::move(head);
        head = std::move(node);
    }
    head = nullptr;
    CHECK_EQ(Node::alive, 0);
}

TEST(weak_handles_empty_when_the_object_dies) {
    strong<Node> parent = make<Node>(1), child = make<Node>(2);
    parent->next = child;
    child->previous = parent;

    std::vector<weak<Node>> moved_often;
    for (int i = 0; i < 100; i++) moved_often.push_back(child->previous);
    weak<const Node> constant = parent;
    weak<> any, assigned;
    any = parent;
    assigned = any;
    CHECK(count_of(parent) == 1 && moved_often[0].lock()->number == 1);
    CHECK(constant.lock() == parent && assigned.lock() == parent);
    any = nullptr;
    CHECK(!any.lock());

    parent = nullptr;
    CHECK(!child->previous.lock() && !constant.lock() && !assigned.lock());
    for (const weak<Node> &each : moved_often) CHECK(!each.lock());
}

template <class T> static void check_placement() {
    const strong<T> handle = make<T>();
    CHECK_EQ(&*handle, objc_object_data(handle.get(), object_getClass(handle.get())));
    CHECK_EQ(reinterpret_cast<uintptr_t>(&*handle) % alignof(T), 0);
}

template <size_t size> struct Bytes {
    char bytes[size];
};

TEST(the_payload_is_where_the_library_puts_it) {
    check_placement<char>();
    check_placement<double>();
    check_placement<long double>();
    check_placement<Bytes<16>>();
    check_placement<Bytes<24>>();
    check_placement<Bytes<4096>>();
    check_placement<Bytes<4097>>();
}

struct Point {
    int x, y;
};

TEST(make_forwards_its_arguments) {
    CHECK_EQ(make<Point>(3, 4)->y, 4);
    CHECK_EQ(make<std::vector<int>>(3, 4)->size(), 3);
    CHECK_EQ(**make<std::unique_ptr<int>>(std::unique_ptr<int>(new int(5))), 5);
    CHECK_STR(make<const std::string>("text")->c_str(), "text");
}

struct Refuses {
    static int destroyed;
    strong<Node> member = make<Node>(0);
    Refuses() { throw 42; }
    ~Refuses() { destroyed++; }
};
int Refuses::destroyed;

TEST(a_constructor_that_throws_leaks_nothing_and_is_not_destroyed) {
    int caught = 0;
    try {
        make<Refuses>();
    } catch (int thrown) {
        caught = thrown;
    }
    CHECK(caught == 42 && Refuses::destroyed == 0 && Node::alive == 0);
}

struct Twin {};

TEST(classes_are_named_after_their_types) {
    CHECK_STR(object_getClassName(make<Node>(0).get()), "Node");
    CHECK_STR(object_getClassName(make<const Node>(0).get()), "Node");
    CHECK(objc_class_define("Twin", nullptr, 0, nullptr));
    CHECK_STR(object_getClassName(make<Twin>().get()), "Twin #2");
}

TEST(cast_checks_the_type) {
    const objrt::value node = make<Node>(9);
    CHECK_EQ(objrt::cast<Node>(node)->number, 9);
    CHECK_EQ(objrt::cast<const Node>(node.get())->number, 9);
    CHECK(!objrt::cast<Point>(node) && !objrt::cast<Node>(objrt::box(9)) && !objrt::cast<Node>(nullptr));
    CHECK_EQ(count_of(node), 1);
}

TEST(objects_hash_by_identity) {
    const strong<Point> point = make<Point>(1, 2);
    const std::unordered_set<strong<Point>> points = {point, point, make<Point>(1, 2), nullptr};
    CHECK(points.size() == 3 && points.count(point) == 1);
}

TEST(a_pool_drains_when_an_exception_leaves_it) {
    try {
        objrt::pool pool;
        objc_autorelease(make<Node>(0).detach());
        CHECK_EQ(Node::alive, 1);
        throw 1;
    } catch (int) {
        CHECK_EQ(Node::alive, 0);
    }
}

TEST(a_lock_excludes_other_threads_and_nests) {
    const strong<long> total = make<long>(0);
    const auto add = [&] {
        for (int i = 0; i < 5000; i++) {
            objrt::lock outer(total), inner(total.get());
            const long before = *total;
            if (i % 500 == 0) std::this_thread::yield();
            *total = before + 1;
        }
    };
    std::thread other(add);
    add();
    other.join();
    CHECK_EQ(*total, 10000);
    CHECK(objc_sync_exit(total.get()) != 0);
}
