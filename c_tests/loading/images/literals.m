/* An image with no class, whose selector names and literals the runtime still points into. */
#import <Foundation/Foundation.h>

SEL private_selector(void) { return @selector(namedOnlyInThisImage); }
