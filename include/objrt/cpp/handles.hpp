// Strong and weak handles. Part of <objrt.hpp>.
#ifndef OBJRT_CPP_HANDLES_HPP
#define OBJRT_CPP_HANDLES_HPP

#include <objrt.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <type_traits>
#include <utility>

// Under ARC the compiler does the counting, so the same functions have other code. Other names keep
// the linker from mixing the two.
#if OBJRT_ARC
#define OBJRT_DIALECT with_arc
#else
#define OBJRT_DIALECT without_arc
#endif

// Left to themselves, compilers turn the inline lines of retain and release back into calls.
#define OBJRT_ALWAYS_INLINE inline __attribute__((always_inline))

namespace objrt {
inline namespace OBJRT_DIALECT {

template <class T = void> class strong;

/// Owns a value of any class.
using value = strong<>;

namespace detail {

struct adopted {};

template <class Error, class... Arguments>
[[noreturn]] __attribute__((cold, noinline)) void fail(Arguments... arguments) {
#ifdef __cpp_exceptions
    throw Error(arguments...);
#else
    std::fprintf(stderr, "objrt: %s\n", Error(arguments...).what());
    std::abort();
#endif
}

#if OBJRT_ARC
inline id retain(id object) { return object; }
inline void release(id) {}
#else
OBJRT_ALWAYS_INLINE id retain(id object) { return objc_retain(object); }
OBJRT_ALWAYS_INLINE void release(id object) { objc_release(object); }
#endif

/// What objc_object_data gives for a direct subclass of NSObject, with no need of the class.
template <class T> T *data(id object) {
    const uintptr_t offset = sizeof(T) % 16 == 0 ? 16 : 8;
    return reinterpret_cast<T *>(reinterpret_cast<uintptr_t>(object) + offset);
}

/// A handle to a T converts to one to a const T, and to a value.
template <class From, class To>
using if_converts = typename std::enable_if<std::is_void<To>::value || std::is_same<From, To>::value ||
                                            std::is_same<const From, To>::value>::type;

} // namespace detail

/// Owns one reference to an object from make<T>, or nothing. It moves without touching the count.
template <class T> class strong {
public:
    strong() noexcept : object_() {}
    strong(std::nullptr_t) noexcept : object_() {}
    strong(detail::adopted, id object) noexcept : object_(object) {}
    OBJRT_ALWAYS_INLINE strong(const strong &other) noexcept : object_(detail::retain(other.object_)) {}
    strong(strong &&other) noexcept : object_(other.detach()) {}
    template <class U, class = detail::if_converts<U, T>>
    strong(strong<U> other) noexcept : object_(other.detach()) {}
    OBJRT_ALWAYS_INLINE ~strong() { detail::release(object_); }

    /// The old object goes last, so its destructor may use this handle, or own the new object.
    strong &operator=(strong other) noexcept {
        swap(other);
        return *this;
    }

    void swap(strong &other) noexcept { std::swap(object_, other.object_); }

    /// The object, borrowed, for the functions of <objrt.h>.
    id get() const noexcept { return object_; }

    /// Gives the caller this handle's reference, and leaves the handle empty.
    __attribute__((warn_unused_result)) id detach() noexcept {
        id object = object_;
        object_ = nullptr;
        return object;
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    T *operator->() const noexcept { return detail::data<T>(object_); }
    typename std::add_lvalue_reference<T>::type operator*() const noexcept { return *detail::data<T>(object_); }

private:
    id object_;
};

/// A parameter that takes an id, a class or a handle, and does not count.
class borrowed {
public:
    borrowed(std::nullptr_t) noexcept : object_() {}
    borrowed(id object) noexcept : object_(object) {}
#ifndef __OBJC__
    borrowed(Class cls) noexcept : object_(reinterpret_cast<id>(cls)) {}
#endif
    template <class T> borrowed(const strong<T> &handle) noexcept : object_(handle.get()) {}

    id get() const noexcept { return object_; }

private:
    id object_;
};

/// Takes over a reference that the caller owns, such as the result of an OBJC_OWNED function.
inline value adopt(id object) noexcept { return {detail::adopted(), object}; }

/// Adds a reference to a borrowed value.
OBJRT_ALWAYS_INLINE value retain(borrowed object) noexcept { return adopt(detail::retain(object.get())); }

/// Handles compare as objc_equal does: strings, numbers and collections by content, however they are
/// stored, and objects from make<T> by identity.
inline bool operator==(borrowed first, borrowed second) {
    return first.get() == second.get() || (first.get() && second.get() && objc_equal(first.get(), second.get()));
}
inline bool operator!=(borrowed first, borrowed second) { return !(first == second); }

/// Refers to an object without keeping it alive. Threads may assign and lock one at the same time.
template <class T = void> class weak {
public:
    weak() noexcept : object_() {}
    weak(std::nullptr_t) noexcept : object_() {}

#if OBJRT_ARC
    template <class U, class = detail::if_converts<U, T>>
    weak(const strong<U> &handle) noexcept : object_(handle.get()) {}
    strong<T> lock() const noexcept { return {detail::adopted(), object_}; }

private:
    __weak id object_;
#else
    template <class U, class = detail::if_converts<U, T>>
    weak(const strong<U> &handle) noexcept { objc_initWeak(&object_, handle.get()); }
    weak(const weak &other) noexcept { objc_copyWeak(&object_, &other.object_); }
    weak(weak &&other) noexcept { objc_moveWeak(&object_, &other.object_); }
    ~weak() { objc_destroyWeak(&object_); }

    template <class U, class = detail::if_converts<U, T>> weak &operator=(const strong<U> &handle) noexcept {
        objc_storeWeak(&object_, handle.get());
        return *this;
    }
    weak &operator=(const weak &other) noexcept { return *this = other.lock(); }

    /// A strong handle to the object, which is empty once the object has begun to die.
    strong<T> lock() const noexcept { return {detail::adopted(), objc_loadWeakRetained(&object_)}; }

private:
    mutable id object_;
#endif
};

} // namespace OBJRT_DIALECT
} // namespace objrt

namespace std {
template <class T> struct hash<objrt::strong<T>> {
    size_t operator()(const objrt::strong<T> &handle) const { return objc_hash(handle.get()); }
};
} // namespace std

#endif
