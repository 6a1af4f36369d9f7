"""What the sweep does around the calls that cannot simply be repeated on a sample."""

import re
from typing import NamedTuple


class Script(NamedTuple):
    # A statement, in which CALL stands for the call with its usual arguments.
    text: str = ""
    # What `self` is. It is made anew for every call, outside the time.
    receiver: str = ""
    label: str = ""
    # What gets the message, if `self` is one of the arguments.
    target: str = "self"


def sent(function: str, result: str, *arguments: str) -> Script:
    """Calls a messenger, which has no prototype."""
    types = ", ".join("void *" for _ in arguments)
    return Script(
        f"(({result} (*)({types})){function})({', '.join(arguments)})", "probe"
    )


SUPER = "&(struct objc_super){self, [Probe class]}"
SUPER2 = "&(struct objc_super){self, [Forwarder class]}"
PLAIN, STRET = "@selector(self)", "@selector(rectangle)"

# The first whose pattern is found in a call's name applies.
SCRIPTS = {
    # Calls that raise are timed up to the end of the handler.
    r"raise:format:arguments:": Script("WITH_LIST(CAUGHT(CALL))"),
    r"handleFailure": Script("CAUGHT(CALL)", "[NSAssertionHandler currentHandler]"),
    r"Exception raise|doesNotRecognize|^objc_enumerationMutation": Script(
        "CAUGHT(CALL)"
    ),
    r"^objc_(exception_throw|begin_catch|end_catch)": Script(
        "CAUGHT(@throw exception)"
    ),
    r"^objc_exception_rethrow": Script(
        "CAUGHT(@try { @throw exception; } @catch (id) { @throw; })"
    ),
    # Calls that use up a reference, or something else that is made for them.
    r"(Object |^objc_)(auto)?release(ReturnValue)?\b": Script(
        receiver="[plain retain]"
    ),
    r"NSObject dealloc|^object_dispose|^objc_destructInstance": Script(
        receiver="[NSObject new]"
    ),
    r"NSAutoreleasePool addObject": Script(
        "id pool = [NSAutoreleasePool new]; [member retain]; { id self = pool; CALL; } [pool drain]",
        "nil",
    ),
    r"^objc_array_append_owned": Script("[member retain]; CALL"),
    r"^objc_dictionary_set_owned": Script("[[member retain] retain]; CALL"),
    r"NoCopy:length:]|NSZoneFree": Script(receiver="malloc(size)"),
    r"NSZoneRealloc": Script("FREED(CALL)", "malloc(size / 2)"),
    r"^objc_registerClassPair": Script(receiver="begin_class(unused_name())"),
    r"^objc_disposeClassPair": Script(receiver="replace_oldest_class()"),
    r"^objc_registerProtocol": Script(
        receiver="(id)objc_allocateProtocol(unused_name())"
    ),
    r"^objc_(get|remove)Associated": Script(receiver="associated()"),
    r"^objc_constructInstance": Script("memset(scratch, 0, sizeof(id)); CALL"),
    r"Manager (remove|move|replace)\w+URL": Script(
        receiver="url_of(file_with(data))", target="the_FileManager()"
    ),
    r"Manager (remove|move)": Script(
        receiver="file_with(data)", target="the_FileManager()"
    ),
    r"^CF(Release|Autorelease|BridgingRelease)": Script("[member retain]; CALL"),
    r"^NSDeallocateObject": Script("NSDeallocateObject([NSObject new])"),
    r"^NSFree(Hash)": Script(receiver="[new_HashTable() retain]"),
    r"^NSFree(Map)": Script(receiver="[new_MapTable() retain]"),
    r"^objc_dictionary_set_cstring_owned": Script("[member retain]; CALL"),
    # Calls that are timed with their undoing.
    r"NSObject (add|remove)Observer": Script(
        '[self addObserver:twin_Model() forKeyPath:@"name" options:0 context:0]; [self removeObserver:twin_Model() forKeyPath:@"name"]'
    ),
    r"NSArray (add|remove)Observer:..\w+Indexes": Script(
        '[self addObserver:twin_Model() toObjectsAtIndexes:indexes forKeyPath:@"name" options:0 context:0]; [self removeObserver:twin_Model() fromObjectsAtIndexes:indexes forKeyPath:@"name"]'
    ),
    r"(will|did)ChangeValueForKey:]": Script(
        '[self willChangeValueForKey:@"name"]; [self didChangeValueForKey:@"name"]'
    ),
    r"(will|did)Change:": Script(
        '[self willChange:4 valuesAtIndexes:indexes forKey:@"items"]; [self didChange:4 valuesAtIndexes:indexes forKey:@"items"]'
    ),
    r"(will|did)ChangeValueForKey:with": Script(
        '[self willChangeValueForKey:@"tags" withSetMutation:1 usingObjects:set]; [self didChangeValueForKey:@"tags" withSetMutation:1 usingObjects:set]'
    ),
    r"unlockWithCondition": Script("[self lock]; CALL"),
    r"Lock (lock|try)": Script("CALL; [self unlock]"),
    r"Condition waitUntil": Script("[self lock]; CALL; [self unlock]"),
    r"(begin|end)Editing": Script("[self beginEditing]; [self endEditing]"),
    r"^CFAllocator(Allocate|Reallocate|Deallocate)": Script(
        "CFAllocatorDeallocate(NULL, CFAllocatorAllocate(NULL, size, 0))"
    ),
    r"^NS(Allocate|Deallocate)MemoryPages": Script(
        "NSDeallocateMemoryPages(NSAllocateMemoryPages(size), size)"
    ),
    r"^NS(In|De)crementExtra": Script(
        "NSIncrementExtraRefCount(plain); NSDecrementExtraRefCountWasZero(plain)"
    ),
    r"NSZone[MC]alloc|copy_cstring|_copy\w+(List2?|Type|Names|Image|Value)$": Script(
        "FREED(CALL)"
    ),
    r"^(class_createInstance|objc_alloc(WithZone|_init)?|objc_opt_new)$": Script(
        "[CALL release]"
    ),
    r"^object_copy": Script("[CALL release]", "probe"),
    r"^objc_retainAutoreleasedReturnValue": Script(
        "[objc_retainAutoreleasedReturnValue([self offered]) release]", "probe"
    ),
    r"^objc_unsafeClaim": Script(
        "objc_unsafeClaimAutoreleasedReturnValue([self offered])", "probe"
    ),
    r"NSAutoreleasePool drain": Script("[[NSAutoreleasePool new] drain]", "nil"),
    r"^objc_autoreleasePool": Script(
        "objc_autoreleasePoolPop(objc_autoreleasePoolPush())"
    ),
    r"^objc_sync": Script("objc_sync_enter(self); objc_sync_exit(self)"),
    r"^objc_storeStrong": Script("CALL; objc_storeStrong(&variable, nil)"),
    r"^objc_storeWeak": Script("CALL; objc_storeWeak(&variable, nil)"),
    r"^objc_(init|destroy)Weak": Script(
        "objc_initWeak(&variable, self); objc_destroyWeak(&variable)"
    ),
    r"^objc_loadWeak$": Script("USE(objc_loadWeak(&weak_variable))"),
    r"^objc_loadWeakRetained": Script(
        "[objc_loadWeakRetained(&weak_variable) release]"
    ),
    r"^objc_copyWeak": Script(
        "id copy; objc_copyWeak(&copy, &weak_variable); objc_destroyWeak(&copy)"
    ),
    r"^objc_moveWeak": Script(
        "id moved; objc_moveWeak(&moved, &weak_variable); objc_moveWeak(&weak_variable, &moved)"
    ),
    r"^_Block_(copy|release)": Script("_Block_release(_Block_copy(^{ return self; }))"),
    r"^_Block_object": Script(
        "_Block_object_assign(scratch, self, OBJECT_CAPTURE); _Block_object_dispose(self, OBJECT_CAPTURE)"
    ),
    r"^imp_(implementationWith|remove)Block": Script(
        "imp_removeBlock(imp_implementationWithBlock(callback))"
    ),
    # Calls that need something special.
    r"init.*Format.*arguments:|_format_list|CreateWithFormatAnd": Script(
        "WITH_LIST([(id)CALL release])"
    ),
    r"NSLogv|Format:arguments:|FormatAndArguments": Script("WITH_LIST(CALL)"),
    r"^objc_pack$": Script('[objc_pack(NULL, "{s:[i, @]}", "name", 1, ascii) release]'),
    r"^objc_unpack$": Script(
        'USE(objc_unpack(self, NULL, "{s:@}", "element 0", scratch))', "dictionary"
    ),
    r"^NS(Enumerate|Next|End)Hash": Script(
        "NSHashEnumerator all = NSEnumerateHashTable(self); while (NSNextHashEnumeratorItem(&all)) continue; NSEndHashTableEnumeration(&all)",
        "the_HashTable()",
    ),
    r"^NS(Enumerate|Next|End)Map": Script(
        "NSMapEnumerator all = NSEnumerateMapTable(self); while (NSNextMapEnumeratorPair(&all, scratch, scratch)) continue; NSEndMapTableEnumeration(&all)",
        "the_MapTable()",
    ),
    r"^CFString\w+InlineBuffer": Script(
        "CFStringInitInlineBuffer(ascii, scratch, CFRangeMake(0, size)); REPEAT({ USE(CFStringGetCharacterFromInlineBuffer(scratch, step)); })"
    ),
    r"-\[NSObject (copy|mutableCopy)]": Script(receiver="probe"),
    r"^objc_iterator_next": Script(
        "objc_iterator iterator = objc_iterate(array); while (CALL) continue"
    ),
    r"^objc_copyCppObjectAtomic": Script(
        "objc_copyCppObjectAtomic(scratch, bytes, (void *)do_nothing)"
    ),
    r"^objc_msgSend$": sent("objc_msgSend", "id", "self", PLAIN),
    r"^objc_msgSend_stret": sent("objc_msgSend_stret", "NSRect", "self", STRET),
    r"^objc_msgSend_fpret": sent(
        "objc_msgSend_fpret", "long double", "self", "@selector(real)"
    ),
    r"^objc_msgSend_fp2ret": sent(
        "objc_msgSend_fp2ret", "_Complex long double", "self", "@selector(complex)"
    ),
    r"^objc_msgSendSuper$": sent("objc_msgSendSuper", "id", SUPER, PLAIN),
    r"^objc_msgSendSuper_stret": sent(
        "objc_msgSendSuper_stret", "NSRect", SUPER, STRET
    ),
    r"^objc_msgSendSuper2$": sent("objc_msgSendSuper2", "id", SUPER2, PLAIN),
    r"^objc_msgSendSuper2_stret": sent(
        "objc_msgSendSuper2_stret", "NSRect", SUPER2, STRET
    ),
    r"^method_invoke$": sent("method_invoke", "void", "self", "last_method"),
    r"^method_invoke_stret": sent(
        "method_invoke_stret", "NSRect", "self", "rectangle_method"
    ),
    r"^_objc_msgForward$": sent("_objc_msgForward", "id", "forwarder", PLAIN),
    r"^_objc_msgForward_stret": sent(
        "_objc_msgForward_stret", "NSRect", "forwarder", STRET
    ),
}

# Further rows for a call, where a loop over it is what programs do.
LOOPS = {
    "-[NSMutableArray addObject:]": Script(
        "REPEAT(CALL)", "[NSMutableArray array]", " (from empty)"
    ),
    "-[NSMutableArray insertObject:atIndex:]": Script(
        "REPEAT([self insertObject:member atIndex:0])",
        "[NSMutableArray array]",
        " (at the front, from empty)",
    ),
    "-[NSMutableData appendBytes:length:]": Script(
        "REPEAT([self appendBytes:bytes length:16])",
        "[NSMutableData data]",
        " (from empty)",
    ),
    "-[NSMutableData replaceBytesInRange:withBytes:length:]": Script(
        "REPEAT([self replaceBytesInRange:NSMakeRange(0, 4) withBytes:NULL length:0])",
        "[NSMutableData dataWithLength:4 * size]",
        " (at the front, until empty)",
    ),
    "-[NSMutableIndexSet addIndex:]": Script(
        "REPEAT([self addIndex:2 * step])",
        "[NSMutableIndexSet indexSet]",
        " (from empty)",
    ),
    **{
        name: Script(f"REPEAT({text})", receiver, f" ({label})")
        for name, label, receiver, text in (
            (
                "-[NSMutableOrderedSet insertObject:atIndex:]",
                "at the front, from empty",
                "[NSMutableOrderedSet orderedSet]",
                "[self insertObject:objects[step] atIndex:0]",
            ),
            (
                "-[NSMutableOrderedSet removeObject:]",
                "until empty",
                "fresh(the_OrderedSet())",
                "[self removeObject:objects[step * 7 % size]]",
            ),
            (
                "-[NSMutableAttributedString appendAttributedString:]",
                "from empty",
                "MADE(NSMutableAttributedString, init)",
                "[self appendAttributedString:ONCE([the_AttributedString() attributedSubstringFromRange:NSMakeRange(0, 8)])]",
            ),
            (
                "-[NSCache setObject:forKey:]",
                "evicting",
                "MADE(NSCache, init, it.countLimit = size / 2)",
                "[self setObject:plain forKey:objects[step]]",
            ),
            (
                "-[NSXMLElement addChild:]",
                "from empty",
                '[NSXMLNode elementWithName:@"a"]',
                "CALL",
            ),
            ("-[NSOperation addDependency:]", "from none", "new_Operation()", "CALL"),
            (
                "-[NSCoder encodeObject:forKey:]",
                "many keys",
                "new_KeyedArchiver()",
                "[self encodeObject:objects[step] forKey:objects[step]]",
            ),
            (
                "-[NSOutputStream write:maxLength:]",
                "from empty",
                "new_OutputStream()",
                "[self write:(void *)bytes maxLength:16]",
            ),
        )
    },
}

# The calls that are left out, by the reason.
UNTIMED = {
    "it ends the thread or the process": r"objc_terminate|Thread exit",
    "it waits, or starts a thread": r"RunLoop run]|^CFRunLoopRun$|Condition wait]|Thread (sleep|detach|start)|InBackground|Queue waitUntil|Operation waitUntil|abilityHandler:",
    "it may reach outside the sweep's folder": r"NSPort |Port:forMode|ProcessInfo (hostName|globallyU)|trashItem|Bundle (load|unload|principal)",
    "it is for a subclass to override, or for the runtime to call": r"NSProxy|forwardInvocation|UndefinedKey|setNilValue|NSObject observeValue|^objc_image_|addLoadImage",
    "it needs arguments that match each other": r"NSCoder (decode(?!.*Key)|encodeValuesOf|failWith)|pack_list|^CFAllocator(Create|GetContext)|^NS(Re)?[aA]llocateCollectable|^NSRecycleZone|PointerFunctions set\w+Function|endActivity",
}


def why_untimed(name: str) -> str | None:
    found = (why for why, pattern in UNTIMED.items() if re.search(pattern, name))
    return next(found, None)


def script_for(name: str) -> Script:
    found = (script for pattern, script in SCRIPTS.items() if re.search(pattern, name))
    return next(found, Script())
