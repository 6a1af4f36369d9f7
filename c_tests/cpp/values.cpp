// Conversions, equality and loops over collections.
#include <objrt.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <vector>

#include "check.h"

using objrt::adopt;
using objrt::as;
using objrt::box;
using objrt::unbox;
using objrt::value;

template <class T> static bool refuses(objrt::borrowed object, const T before = T(1)) {
    T result = before;
    return !unbox(object, result) && result == before;
}

template <class Integer> static void check_limits() {
    using limits = std::numeric_limits<Integer>;
    CHECK(as<Integer>(box(limits::min())) == limits::min());
    CHECK(as<Integer>(box(limits::max())) == limits::max());
    CHECK(refuses<Integer>(box(std::ldexp(1.0, limits::digits))));
    CHECK(refuses<Integer>(box(limits::is_signed ? -std::ldexp(1.5, limits::digits) : -1.0)));
}

TEST(integers_come_back_exactly_or_not_at_all) {
    check_limits<bool>();
    check_limits<char>();
    check_limits<int8_t>();
    check_limits<uint8_t>();
    check_limits<int16_t>();
    check_limits<uint16_t>();
    check_limits<int32_t>();
    check_limits<uint32_t>();
    check_limits<long>();
    check_limits<long long>();
    check_limits<unsigned long long>();
    CHECK(refuses<int>(box(1.5)) && refuses<int>(box("1")) && refuses<int>(nullptr));
    CHECK(box(true).get() == objc_number_from_bool(true));
}

TEST(so_do_reals) {
    CHECK(as<double>(box(0.1)) == 0.1 && as<float>(box(0.1f)) == 0.1f && as<float>(box(3)) == 3);
    CHECK(std::isnan(as<float>(box(std::nan("")))) && std::isinf(as<float>(box(HUGE_VAL))));
    CHECK(refuses<float>(box(0.1)) && refuses<float>(box(1e300)) && refuses<double>(box(INT64_MAX)));
}

TEST(strings_of_every_length_come_back) {
    std::string text;
    for (int i = 0; i < 80; i++) {
        CHECK(as<std::string>(box(text)) == text);
        text += i == 20 ? std::string(1, '\0') : i % 30 == 29 ? "😀" : "e";
    }
    CHECK(box(std::string_view("abcdef", 3)) == box("abc") && box(std::string_view()) == box(""));
    CHECK(!box("\xff") && !box(static_cast<const char *>(nullptr)));
    CHECK(refuses<std::string>(box(1), "kept") && refuses<std::string>(nullptr, "kept"));
}

TEST(dates_are_the_system_clocks) {
    const objrt::time_point noon(std::chrono::milliseconds(978307200000 + 43200250));
    double seconds = 0;
    CHECK(objc_date_get_seconds(box(noon).get(), &seconds) && seconds == 43200.25);
    CHECK(as<objrt::time_point>(box(noon)) == noon);
    CHECK(refuses(adopt(objc_date_from_seconds(1e30)), noon) && refuses(box(1), noon));
}

TEST(as_throws_and_names_the_class) {
    std::string message;
    try {
        as<int>(box("one"));
    } catch (const objrt::bad_conversion &error) {
        message = error.what();
    }
    CHECK(message.find("NSTaggedPointerString") != std::string::npos);
}

TEST(values_are_keys_by_content) {
    const char *long_text = "too long to be a tagged pointer";
    std::unordered_map<value, int> counts;
    for (const value &key : {box(2), box(2.0), box(long_text), box(long_text), box("2")}) counts[key]++;
    counts[adopt(objc_mutable_copy(box("2").get()))]++;
    CHECK(counts.size() == 3 && counts[box(2)] == 2 && counts[box(long_text)] == 2 && counts[box("2")] == 2);
}

static value numbers_below(int limit) {
    value array = adopt(objc_array_new());
    for (int i = 0; i < limit; i++) objc_array_append(array.get(), box(i).get());
    return array;
}

TEST(a_loop_keeps_a_temporary_array_alive) {
    int expected = 0;
    for (id item : objrt::items(numbers_below(100))) CHECK_EQ(as<int>(item), expected++);
    CHECK_EQ(expected, 100);
}

TEST(loops_suit_the_standard_algorithms) {
    const auto five = objrt::items(numbers_below(5));
    CHECK_EQ(std::vector<id>(five.begin(), five.end()).size(), 5);
    CHECK_EQ(std::count(five.begin(), five.end(), box(3).get()), 1);
    for (const value &empty : {numbers_below(0), box(1), value()}) {
        const auto none = objrt::items(empty);
        CHECK(none.begin() == none.end());
    }
}

TEST(dictionaries_and_sets) {
    const std::map<std::string, int> model = {{"one", 1}, {"two", 2}, {"a key on the heap", 3}};
    const value dictionary = adopt(objc_dictionary_new()), set = adopt(objc_set_new());
    for (const auto &[key, number] : model) objc_dictionary_set(dictionary.get(), box(key).get(), box(number).get());
    for (id key : objrt::items(dictionary)) objc_set_add(set.get(), key);

    std::map<std::string, int> seen;
    for (auto [key, number] : objrt::entries(dictionary)) seen[as<std::string>(key)] = as<int>(number);
    CHECK(seen == model);
    for (id key : objrt::items(set)) seen.erase(as<std::string>(key));
    CHECK(seen.empty());
}

TEST(mutation_ends_a_loop_with_an_exception) {
    const value array = numbers_below(3);
    int rounds = 0;
    try {
        for (id item : objrt::items(array)) {
            rounds++;
            objc_array_append(array.get(), item);
        }
        rounds = -1;
    } catch (const objrt::mutated_collection &) {
    }
    CHECK(rounds == 1 && objc_retain_count(array.get()) == 1);
}

TEST(descriptions) {
    CHECK(objrt::describe(numbers_below(2)) == "(\n    0,\n    1\n)");
    CHECK(objrt::describe(nullptr) == "(null)");
}
