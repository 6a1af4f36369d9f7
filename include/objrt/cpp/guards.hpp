// Pools and locks that last for a scope. Part of <objrt.hpp>.
#ifndef OBJRT_CPP_GUARDS_HPP
#define OBJRT_CPP_GUARDS_HPP

#include <objrt/cpp/handles.hpp>

namespace objrt {
inline namespace OBJRT_DIALECT {

/// An autorelease pool.
class pool {
public:
    pool() noexcept : token_(objc_autoreleasePoolPush()) {}
    pool(const pool &) = delete;
    pool &operator=(const pool &) = delete;
    ~pool() { objc_autoreleasePoolPop(token_); }

private:
    void *token_;
};

/// Holds the recursive lock that @synchronized takes. Like std::lock_guard it only borrows: the
/// object must outlive it.
class lock {
public:
    explicit lock(borrowed object) noexcept : object_(object) { objc_sync_enter(object_.get()); }
    template <class T> lock(strong<T> &&) = delete;
    lock(const lock &) = delete;
    lock &operator=(const lock &) = delete;
    ~lock() { objc_sync_exit(object_.get()); }

private:
    borrowed object_;
};

} // namespace OBJRT_DIALECT
} // namespace objrt

#endif
