/* A malloc that tags its addresses, as Android's does. Arm processors ignore the top byte. */
#include <stddef.h>
#include <stdint.h>

void *__libc_malloc(size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static void *tagged(void *memory) { return memory ? (void *)((uintptr_t)memory | 0xb4ull << 56) : NULL; }
static void *untagged(void *memory) { return (void *)((uintptr_t)memory << 8 >> 8); }

void *malloc(size_t size) { return tagged(__libc_malloc(size)); }
void *realloc(void *memory, size_t size) { return tagged(__libc_realloc(untagged(memory), size)); }
void free(void *memory) { __libc_free(untagged(memory)); }
