/* Autoreleases with no pool, locks nil, and says what the top byte of its objects is. */
#include <objrt.h>
#include <stdio.h>

int main(void) {
    id object = objc_object_new(objc_class_define("Stray", NULL, 8, NULL)), weak;
    setbuf(stdout, NULL); /* The kernel would refuse a buffer with a tagged address. */
    objc_initWeak(&weak, objc_autorelease(object));
    objc_sync_enter(NULL);
    id loaded = objc_loadWeakRetained(&weak);
    printf("%s with top byte %#zx and count %zu\n", object_getClassName(loaded), (size_t)loaded >> 56, objc_retain_count(object));
    return loaded != object;
}
