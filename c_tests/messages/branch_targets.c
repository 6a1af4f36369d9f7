/* Every entry in assembly starts with the pad that branch protection asks of an indirect call. */
#include <objc/objc-abi.h>

#include "check.h"

#ifdef __x86_64__
static const uint32_t PAD = 0xfa1e0ff3; /* endbr64 */
#else
static const uint32_t PAD = 0xd503245f; /* bti c */
#endif

TEST(each_messenger_has_a_landing_pad) {
    IMP entries[] = {
        objc_msgSend, objc_msgSendSuper, objc_msgSendSuper2, method_invoke, _objc_msgForward,
#ifdef __x86_64__
        objc_msgSend_stret, objc_msgSend_fpret, objc_msgSend_fp2ret, objc_msgSendSuper_stret,
        objc_msgSendSuper2_stret, method_invoke_stret, _objc_msgForward_stret,
#endif
    };
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        uint32_t first;
        memcpy(&first, (const void *)entries[i], sizeof first);
        CHECK_EQ(first, PAD);
    }
}
