#include <cstdio>
#include <objrt.hpp>

int main() {
    auto greeting = objrt::make<std::string>("hello from C++");
    std::puts(greeting->c_str());
}
