/* Puts the code that every Objective-C program runs as it starts side by side. The kernel maps code
 * 64 KiB at a time, so scattered through the library it would cost each process 0.5 MiB more.
 * c_tests/toolchain/start_up.sh fails if a pattern no longer matches. */
SECTIONS {
    .text.start_up : {
        *(.text.startup .text.*objrt7startup* .text.*ARGV_INIT_ARRAY* .text.objc_image_load .text.objc_*utorelease* .text.objc_msgSend)
        *(.text.*objrt5class* .text.*objrt3sys4heap* .text.*objrt3sys6images* .text.*objrt3sys6thread*)
        *(.text.*objrt6object4pool* .text.*objrt6object7handoff* .text.*objrt6object5count* .text.*objrt6object7destroy* .text.*objrt6object8allocate*)
        *(.text.*raw_vec* .text.*hashbrown3raw13RawTableInner* .text.*hashbrown3map* .text.*drop_in_place*hashbrown*)
        *(.text.*4core3fmt5write .text.*Formatter3pad .text.*format_inner .text.*6String*3fmt* .text.*sync4once* .text.*once_lock* .text.*rust_realloc .text.*foldhash*)
        *(.text.*iter..adapters..map..Map*4next* .text.*binding10add_method* .text.*foundation6object7methods* .text.*forwarding7methods*)
        *(.text.*objrt3sys11hash_tables* .text.*objrt3sys5stack* .text.*objrt6object7backlog* .text.*drop_in_place*class..initialize* .text.*3std4path*Components*)
        *(.text.*objrt6values6format9write_all* .text.*objrt6values7generic8describe* .text.*3Str10from_ascii* .text.*11push_string* .text.*HeapString*8destruct*)
    }
} INSERT BEFORE .text;
