/* An image with no class, whose selector the runtime is the first to hear of. */
#import <Foundation/Foundation.h>

SEL private_selector(void) { return @selector(namedOnlyInThisImage); }
