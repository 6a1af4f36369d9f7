#ifndef OBJRT_H
#define OBJRT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#endif  /* OBJRT_H */
