// Linked into a whole program, this gives it a second thread.
#include "second_thread.h"

__attribute__((constructor)) static void become_threaded(void) { start_idle_thread(); }
