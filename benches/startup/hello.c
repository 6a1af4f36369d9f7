// Prints: hello, world
#include <stdio.h>

int main(void) { puts("hello, world"); }
