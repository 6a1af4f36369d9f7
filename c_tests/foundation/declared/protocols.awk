# Restates each @interface as a protocol, for which clang records every method's type encoding,
# and lists them in INTERFACES.

/^@interface / {
    if (!/[:(]| <NS/ && (getline rest) > 0) $0 = $0 rest
    class = $2
    sub(/[^A-Za-z0-9_].*/, "", class)

    # Protocols are in the angle brackets that end the line, unless those hold type parameters.
    adopted = ""
    if (match($0, /<NS[A-Za-z, ]*> *\{?$/)) adopted = substr($0, RSTART, RLENGTH)
    sub(/\{/, "", adopted)

    print "@protocol Declared" ++count, adopted
    list = list " X(" class ", Declared" count ")"
    inside = 1
    in_variables = /\{$/
    next
}

/^\{$/ { in_variables = inside }
in_variables { in_variables = !/^\}/; next }
inside { gsub(/NS_DESIGNATED_INITIALIZER/, ""); print }
/^@end/ { inside = 0 }

END { print "#define INTERFACES(X)" list }
