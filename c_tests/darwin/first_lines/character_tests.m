/* Mac code keeps the answer of a character test in a BOOL, and asks it of a unichar. */
#import <Foundation/Foundation.h>
#include <locale.h>
#include <wctype.h>
#ifdef __cplusplus
#include <locale>
using std::isalpha;
#endif

#define SHOW(test) ({ BOOL answer = test; printf("%d", answer); })

int main(void) {
    volatile unichar letter = 'a', digit = '7', space = ' ', wide = 0xff21;
    SHOW(isalpha(letter)), SHOW(islower(letter)), SHOW(isxdigit(letter)), SHOW(isdigit(digit)), SHOW(isspace(space));
    SHOW(isdigit(letter)), SHOW(isupper(wide)), SHOW(isalpha(EOF));
    setlocale(LC_CTYPE, "C.UTF-8");
    SHOW(iswalpha(letter)), SHOW(iswspace(letter)), SHOW(iswupper(wide)), SHOW(iswlower(wide));
    puts("");
}
