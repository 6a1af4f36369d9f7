// C++ types in counted objects. Part of <objrt.hpp>.
#ifndef OBJRT_CPP_MAKE_HPP
#define OBJRT_CPP_MAKE_HPP

#include <objrt/cpp/handles.hpp>

#include <new>
#include <string>

namespace objrt {
inline namespace OBJRT_DIALECT {
namespace detail {

// Named here, since <objc/runtime.h> would bring nil, BOOL and Method into every C++ program.
Class set_class(id object, Class cls) __asm__("object_setClass");

/// Defines a class named after the type in a function's signature, "... [T = Name]". Types of
/// different files can share a name, and then the later ones are numbered.
__attribute__((cold, noinline)) inline Class define_class(const char *signature, size_t size, void (*finalize)(id)) {
    std::string name = signature;
    name = name.substr(name.find("T = ") + 4);
    name.pop_back();
    for (unsigned twin = 1;; twin++) {
        const std::string unique = twin == 1 ? name : name + " #" + std::to_string(twin);
        if (Class cls = objc_class_define(unique.c_str(), nullptr, size, finalize)) return cls;
        if (!objc_lookUpClass(unique.c_str())) fail<std::bad_alloc>();
    }
}

template <class T> void finalize(OBJC_UNRETAINED id object) { data<T>(object)->~T(); }

template <class T> const char *signature() { return __PRETTY_FUNCTION__; }

template <class T> OBJRT_ALWAYS_INLINE Class class_of() {
    static_assert(alignof(T) <= 16, "counted objects are aligned to 16 bytes");
    static const Class cls =
        define_class(signature<T>(), sizeof(T), std::is_trivially_destructible<T>::value ? nullptr : finalize<T>);
    return cls;
}

/// If a constructor throws, the object must die as a plain NSObject, which destroys nothing.
struct construction {
    id unfinished;
    ~construction() {
        if (unfinished) set_class(unfinished, objc_lookUpClass("NSObject"));
    }
};

template <class T, class... Arguments> void construct(std::true_type, void *place, Arguments &&...arguments) {
    ::new (place) T(std::forward<Arguments>(arguments)...);
}

/// An aggregate has no constructor, and takes braces.
template <class T, class... Arguments> void construct(std::false_type, void *place, Arguments &&...arguments) {
    ::new (place) T{std::forward<Arguments>(arguments)...};
}

} // namespace detail

/// A new counted object that holds T(arguments...), and destroys it at the last release. It is an
/// NSObject like any other: collections hold it, and reports name its class after T.
template <class T, class... Arguments> OBJRT_ALWAYS_INLINE strong<T> make(Arguments &&...arguments) {
    using Stored = typename std::remove_cv<T>::type;
    strong<T> handle(detail::adopted(), objc_object_new(detail::class_of<Stored>()));
    if (!handle) detail::fail<std::bad_alloc>();
    detail::construction guard = {handle.get()};
    detail::construct<Stored>(std::is_constructible<Stored, Arguments &&...>(), detail::data<Stored>(handle.get()),
                              std::forward<Arguments>(arguments)...);
    guard.unfinished = nullptr;
    return handle;
}

/// A handle to the object if make<T> made it, and otherwise an empty one. As with std::any, two
/// libraries agree on T only if it has default visibility.
template <class T> strong<T> cast(borrowed object) {
    if (!objc_object_data(object.get(), detail::class_of<typename std::remove_cv<T>::type>())) return nullptr;
    return {detail::adopted(), detail::retain(object.get())};
}

} // namespace OBJRT_DIALECT
} // namespace objrt

#endif
