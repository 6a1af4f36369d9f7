// What a walk of the document adds up.
#pragma once

#include <stddef.h>

struct Totals {
    size_t values, text_bytes;
    double sum;
};
