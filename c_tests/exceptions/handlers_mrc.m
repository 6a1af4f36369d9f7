/* @try, @catch, @finally and @throw. This program needs no C++ library. */
#import <objc/objc-sync.h>
#include <unwind.h>

#include "trace.h"

static char clause_for(id thrown) {
    @try {
        throw_object(thrown);
    } @catch (DiskFault *caught) {
        return caught == thrown ? 'd' : '?';
    } @catch (Fault *caught) {
        return caught == thrown ? 'f' : '?';
    } @catch (NSNumber *caught) {
        return caught == thrown ? 'n' : '?';
    } @catch (id caught) {
        return caught == thrown ? 'i' : '?';
    }
    return '-';
}

TEST(the_first_clause_that_fits_gets_the_object) {
    @autoreleasepool {
        CHECK_EQ(clause_for([[DiskFault new] autorelease]), 'd');
        CHECK_EQ(clause_for([[Fault new] autorelease]), 'f');
        CHECK_EQ(clause_for(@5), 'n');
        CHECK_EQ(clause_for(@"text"), 'i');
        CHECK_EQ(clause_for([Fault class]), 'i');
        CHECK_EQ(clause_for(nil), 'i');
    }
    CHECK_EQ(live_faults, 0);
}

TEST(finally_runs_on_every_way_out) {
    for (int way = 0; way < 4; way++) {
        @try {
            @try {
                if (way == 1) continue;
                if (way == 2) throw_object(@"text");
                if (way == 3) throw_object(@3);
                step('t');
            } @catch (NSString *text) {
                step('c');
            } @finally {
                step('f');
            }
        } @catch (...) {
            step('o');
        }
    }
    CHECK_TRACE("tffcffo");
}

TEST(the_object_lives_until_its_last_handler_ends) {
    @try {
        @try {
            Fault *fault = [Fault new];
            @try {
                throw_object(fault);
            } @finally {
                [fault release];
            }
        } @catch (Fault *fault) {
            CHECK_EQ([fault retainCount], 1);
            @throw;
        }
    } @catch (Fault *fault) {
        CHECK_EQ([fault retainCount], 1);
        step('c');
    }
    CHECK_TRACE("c");
    CHECK_EQ(live_faults, 0);
}

TEST(handlers_nest_and_rethrow_their_own) {
    @try {
        throw_object(@"outer");
    } @catch (id outer) {
        CHECK_EQ(clause_for(@1), 'n');
        for (int i = 0; i < 2; i++) {
            @try {
                @throw;
            } @catch (id again) {
                step(again == outer ? 's' : '?');
            }
        }
    }
    CHECK_TRACE("ss");
}

TEST(a_new_exception_replaces_the_one_in_hand) {
    @autoreleasepool {
        @try {
            @try {
                throw_object([[Fault new] autorelease]);
            } @catch (Fault *first) {
                throw_object([[DiskFault new] autorelease]);
            } @finally {
                throw_object(@"last");
            }
        } @catch (id caught) {
            CHECK([caught isEqual:@"last"]);
        }
    }
    CHECK_EQ(live_faults, 0);
}

TEST(synchronized_unlocks) {
    id lock = [[NSObject new] autorelease];
    @try {
        @synchronized(lock) {
            throw_object(@1);
        }
    } @catch (id caught) {
        CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    }
}

static int failing_comparison(__unused const void *a, __unused const void *b) {
    throw_object(@"from C");
    return 0;
}

TEST(it_passes_through_the_c_library) {
    int numbers[] = {2, 1};
    @try {
        qsort(numbers, 2, sizeof(int), failing_comparison);
    } @catch (NSString *text) {
        CHECK_STR(text.UTF8String, "from C");
    }
}

static int initializations;

@interface Unready : NSObject
@end
@implementation Unready
+ (void)initialize {
    initializations++;
    throw_object(@"not ready");
}
+ (long)answer {
    return 42;
}
@end

static void *ask_unready(__unused void *unused) {
    return (void *)[Unready answer];
}

TEST(initialize_may_throw) {
    long a = getpid(), b = a * 3, c = a * 5, d = a * 7;
    double e = a * 0.5, f = a * 0.25;
    @try {
        [Unready answer];
    } @catch (NSString *text) {
        step('c');
    }
    CHECK_TRACE("c");
    CHECK(a == getpid() && b + c + d == 15 * a && e + f == 0.75 * a);
    CHECK_EQ(on_a_thread(ask_unready, NULL), 42);
    CHECK_EQ(initializations, 1);
}

static void *leave_through_finally(void *finished) {
    @try {
        @synchronized([Fault class]) {
            pthread_exit(finished);
        }
    } @catch (id object) {
        return NULL;
    } @finally {
        *(bool *)finished = true;
    }
    return NULL;
}

TEST(pthread_exit_runs_finally) {
    bool finished = false;
    CHECK_EQ(on_a_thread(leave_through_finally, &finished), &finished);
    CHECK(finished);
    @synchronized([Fault class]) {
    }
}

static void note_deletion(__unused _Unwind_Reason_Code reason, __unused struct _Unwind_Exception *exception) {
    step('x');
}

TEST(another_languages_exception_is_deleted_once) {
    static struct _Unwind_Exception foreign = {.exception_class = 0x54455354, .exception_cleanup = note_deletion};
    @try {
        @try {
            _Unwind_RaiseException(&foreign);
        } @catch (id object) {
            step('?');
        } @finally {
            step('f');
        }
    } @catch (...) {
        for (int i = 0; i < 2; i++) {
            @try {
                @throw;
            } @catch (...) {
                step('r');
            }
        }
    }
    CHECK_TRACE("frrx");
}

static void *throw_many(void *object) {
    for (int i = 0; i < 300; i++) CHECK_EQ(clause_for(object), 'f');
    return NULL;
}

TEST(threads_throw_one_object) {
    Fault *fault = [Fault new];
    pthread_t other;
    pthread_create(&other, NULL, throw_many, fault);
    throw_many(fault);
    pthread_join(other, NULL);
    CHECK_EQ([fault retainCount], 1);
    [fault release];
}

static id box_strings(id thrown) {
    return [thrown isKindOfClass:[NSString class]] ? @([thrown length]) : thrown;
}

static int only_plain_faults(Class catch_class, __unused id thrown) {
    return catch_class == [Fault class];
}

TEST(hooks_change_what_is_thrown_and_caught) {
    objc_exception_preprocessor usual = objc_setExceptionPreprocessor(box_strings);
    CHECK_EQ(usual(@7), @7);
    @try {
        throw_object(@"four");
    } @catch (NSNumber *length) {
        step('0' + length.intValue);
    }
    CHECK_TRACE("4");
    CHECK_EQ(objc_setExceptionPreprocessor(usual), box_strings);

    CHECK(objc_setExceptionMatcher(only_plain_faults)([NSNumber class], @1));
    CHECK_EQ(clause_for(@1), 'f');
    objc_setExceptionMatcher(NULL);
    CHECK_EQ(clause_for(@1), 'n');
}

static void raise_range_exception(void) {
    [NSException raise:NSRangeException format:@"%d%% is too far", 101];
}

TEST(an_uncaught_exception_is_reported) {
    CHECK_FATAL("uncaught exception 'NSRangeException', reason: '101% is too far'", raise_range_exception());
    CHECK_FATAL("reason: '101% is too far'", @try { raise_range_exception(); } @finally { step('f'); });
    CHECK_FATAL("reason: '101% is too far'", @try { raise_range_exception(); } @catch (...) { objc_terminate(); });
    CHECK_FATAL("uncaught exception of class '__NSCFConstantString': plain text", throw_object(@"plain text"));
    CHECK_FATAL("uncaught exception: nil", throw_object(nil));
    CHECK_FATAL("terminat", objc_exception_rethrow());
}

static void last_words(NSException *exception) {
    bool has_stack = exception.callStackSymbols.count > 2 && exception.callStackReturnAddresses.count > 2;
    fprintf(stderr, "handling %s %s a stack\n", exception.name.UTF8String, has_stack ? "with" : "without");
}

TEST(the_uncaught_handler_runs_first) {
    CHECK_EQ(NSGetUncaughtExceptionHandler(), NULL);
    NSSetUncaughtExceptionHandler(last_words);
    CHECK_EQ(NSGetUncaughtExceptionHandler(), last_words);
    CHECK_FATAL("handling NSRangeException with a stack\n", raise_range_exception());
    CHECK_EQ(objc_setUncaughtExceptionHandler(throw_object), last_words);
    CHECK_FATAL("while an uncaught one was being reported", raise_range_exception());
    NSSetUncaughtExceptionHandler(NULL);
    CHECK_EQ(NSGetUncaughtExceptionHandler(), NULL);
}
