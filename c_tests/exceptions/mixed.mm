/* Objective-C and C++ exceptions in each other's frames and clauses. */
#include <exception>
#include <stdexcept>
#include <string>

#include "trace.h"

struct Destructor {
    ~Destructor() { step(std::uncaught_exceptions() == 1 ? 'd' : '?'); }
};

static bool nothing_is_in_flight() {
    return std::uncaught_exceptions() == 0 && !std::current_exception();
}

using Body = void (^)();

static int call_from_qsort(const void *body, const void *) {
    (*(__unsafe_unretained const Body *)body)();
    return 0;
}

/* Each kind of frame calls the next, and leaves its letter when an exception passes. */
static void (*const frames[])(Body) = {
    [](Body next) { Destructor guard; next(); },
    [](Body next) { @try { next(); } @finally { step('f'); } },
    [](Body next) { try { next(); } catch (...) { step('t'); throw; } },
    [](Body next) { @try { next(); } @catch (...) { step('a'); @throw; } },
    [](Body next) {
        __unsafe_unretained Body pair[] = {next, next};
        @try { qsort((void *)pair, 2, sizeof pair[0], call_from_qsort); } @finally { step('c'); }
    },
    [](Body next) {
        @try { [@[ @1 ] enumerateObjectsUsingBlock:^(id, NSUInteger, BOOL *) { next(); }]; } @finally { step('r'); }
    },
};
static const char frame_letters[] = "dftacr";

TEST(both_kinds_pass_every_order_of_frames) {
    const int kinds = std::size(frames);
    @autoreleasepool {
        Fault *fault = [Fault new];
        for (int order = 0; order < kinds * kinds * kinds * 2; order++) {
            int inner = order % kinds, middle = order / kinds % kinds, outer = order / kinds / kinds % kinds;
            bool is_object = order < kinds * kinds * kinds;
            Body thrower = ^{ is_object ? throw_object(fault) : throw std::range_error("range"); };
            try {
                frames[outer](^{ frames[middle](^{ frames[inner](thrower); }); });
            } catch (const std::exception &error) {
                step(std::string(error.what()) == "range" ? 'X' : '?');
            } catch (Fault *caught) {
                step(caught == fault ? 'O' : '?');
            }
            char expected[] = {frame_letters[inner], frame_letters[middle], frame_letters[outer], is_object ? 'O' : 'X', 0};
            CHECK_TRACE(expected);
            CHECK(nothing_is_in_flight());
        }
    }
    CHECK_EQ(live_faults, 0);
}

static char cxx_clause_for(id thrown) {
    try {
        throw thrown;
    } catch (int) {
    } catch (void *) {
    } catch (std::exception *) {
    } catch (std::nullptr_t) {
    } catch (int Destructor::*) {
    } catch (DiskFault *caught) {
        return caught == thrown ? 'd' : '?';
    } catch (Fault *caught) {
        return caught == thrown ? 'f' : '?';
    } catch (id caught) {
        return caught == thrown ? 'i' : '?';
    }
    return '?';
}

TEST(cxx_clauses_match_by_class) {
    CHECK_EQ(cxx_clause_for([DiskFault new]), 'd');
    CHECK_EQ(cxx_clause_for([Fault new]), 'f');
    CHECK_EQ(cxx_clause_for(@1), 'i');
    CHECK_EQ(cxx_clause_for(nil), 'i');
}

TEST(object_clauses_ignore_cxx_exceptions) {
    static int pointee;
    try {
        @try {
            throw &pointee;
        } @catch (id object) {
            step('?');
        }
    } catch (int *caught) {
        step(caught == &pointee ? 'p' : '?');
    }
    @try {
        throw std::string(100, 'x');
    } @catch (...) {
        step('a');
    }
    CHECK_TRACE("pa");
    CHECK(nothing_is_in_flight());
}

TEST(either_kind_of_handler_rethrows_for_the_other) {
    @try {
        throw_object(@"text");
    } @catch (NSString *text) {
        try {
            throw;
        } catch (NSString *again) {
            step(again == text ? 's' : '?');
        }
    }
    CHECK_TRACE("s");
    CHECK(nothing_is_in_flight());
}

TEST(an_exception_ptr_carries_an_object_to_another_thread) {
    std::exception_ptr saved;
    @autoreleasepool {
        try {
            throw_object([Fault new]);
        } catch (...) {
            saved = std::current_exception();
        }
    }
    CHECK_EQ(live_faults, 1);
    CHECK(on_a_thread([](void *pointer) -> void * {
        @try {
            std::rethrow_exception(*static_cast<std::exception_ptr *>(pointer));
        } @catch (Fault *fault) {
            return pointer;
        }
    }, &saved));
    saved = nullptr;
    CHECK_EQ(live_faults, 0);
}

static void raise_generic() {
    [NSException raise:NSGenericException format:@"lost"];
}

TEST(uncaught_exceptions_of_both_kinds_are_reported) {
    CHECK_FATAL("uncaught exception 'NSGenericException', reason: 'lost'", raise_generic());
    CHECK_FATAL("uncaught exception 'NSGenericException', reason: 'lost'", []() noexcept { raise_generic(); }());
    CHECK_FATAL("a C++ reason", @try { throw std::logic_error("a C++ reason"); } @finally { step('f'); });
}
