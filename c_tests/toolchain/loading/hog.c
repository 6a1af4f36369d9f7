/* Takes most of the static TLS that glibc keeps spare for libraries loaded late: about 1,600 bytes. */
static __thread char taken[1024] __attribute__((tls_model("initial-exec")));

char *hog(void) { return taken; }
