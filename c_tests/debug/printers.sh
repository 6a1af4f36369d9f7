#!/bin/bash
# The gdb and lldb printers, on a running program and on its core file.
# shellcheck source=c_tests/scenario.sh disable=SC2046,SC2086
. "$SCENARIO"
needs gdb lldb "${OBJC%% *}"
export LC_ALL=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 DEBUGINFOD_URLS=
printers=$STAGE/share/objrt

# lldb's Python takes its modules from the first python3 on the path, which should be its own.
PATH=$(dirname "$(command -v lldb)"):$PATH
# Debian 12's lldb looks for its own Python module in the wrong place.
if [ ! -d "$(lldb -P 2>/dev/null)/lldb" ]; then
    PYTHONPATH=$(echo "$(dirname "$(realpath "$(command -v lldb)")")"/../lib/python3.*/dist-packages)
    export PYTHONPATH
fi

$CC -gdwarf-4 -Wall -Wextra -Werror "$FIXTURES/values.c" $(pkg-config --cflags --libs objrt) -o values
$OBJC -gdwarf-4 -Wall -Wextra -Werror "$FIXTURES/typed.m" $(pkg-config --cflags --libs objrt-objc) -o typed

in_gdb() { gdb -nx -batch -ex "source $printers/objrt_gdb.py" "$@"; }
in_lldb() { lldb --no-lldbinit --batch -o "command script import $printers/objrt_lldb.py" "$@"; }

# shows PROGRAM COMMAND...: the variables that the debugger prints are those of PROGRAM.txt.
shows() {
    "${@:2}" >said 2>&1 || true
    cat said
    sed -nE -e 's/= (NULL|nil)$/= 0x0 nil/' -e 's/^(\([^)]*\) )?(v_\w+) = 0x[0-9a-f]+ ([(<n])/\2 \3/p' said | sort | diff "$FIXTURES/$1.txt" -
}

for program in values typed; do
    check "$program in gdb" shows $program in_gdb -ex run -ex 'info locals' -ex "gcore $program.core" $program
    check "$program in gdb, from a core" shows $program in_gdb -ex 'info locals' $program $program.core
    check "$program in lldb" shows $program in_lldb -o run -k 'frame variable' -k kill $program
    check "$program in lldb, from a core" shows $program in_lldb -o 'frame variable' -c $program.core $program
done
check "an isa in gdb" prints 'immortal) Person' in_gdb -ex 'print *v_person' typed typed.core
check "an isa in lldb" prints 'immortal) Person' in_lldb -o 'frame variable *v_person' -c typed.core typed
check "gdb's command" prints 'tagged) -7' in_gdb -ex 'objrt (long)v_int' values values.core
check "lldb's command" prints 'tagged) -7' in_lldb -o 'objrt (long)v_int' -c values.core values
