# Reads `readelf --syms --wide` of cargo's archive, and prints the symbols of the C interface.
/^File: / { ours = /\(objrt[-.]/ }
ours && $5 ~ /GLOBAL|WEAK/ && $6 == "DEFAULT" && $(NF - 1) != "UND" &&
    $NF !~ /^(_ZN|_R|_*rust|__rdl_|__rg_)|\./ { print $NF }
