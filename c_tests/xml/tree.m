// NSXMLDocument, NSXMLElement and NSXMLNode.
#import <Foundation/Foundation.h>

#include "check.h"

static NSXMLDocument *read_with(NSString *text, NSXMLNodeOptions options) {
    return [[NSXMLDocument alloc] initWithXMLString:text options:options error:NULL];
}

static NSXMLElement *element(NSString *text) { return [[NSXMLElement alloc] initWithXMLString:text error:NULL]; }

#define CHECK_XML(node, expected) CHECK_STR([node XMLString].UTF8String, expected)

TEST(reading) {
    NSXMLDocument *document = read_with(@"<?xml version='1.1' encoding='Shift_JIS' standalone='yes'?>"
                                         "<!DOCTYPE a SYSTEM 'a.dtd' [<!--x--><!ENTITY e '<b>é</b>'><!ATTLIST a d CDATA '4'>]>"
                                         "<?go now?><a k='&lt;'>\n &e; one &amp; <![CDATA[<two>]]><!--c--> </a>", 0);
    CHECK_XML(document, "<?xml version=\"1.1\" encoding=\"Shift_JIS\" standalone=\"yes\"?><!DOCTYPE a SYSTEM 'a.dtd'>"
                        "<?go now?><a k=\"&lt;\" d=\"4\"><b>é</b> one &amp; &lt;two&gt;<!--c--></a>");
    CHECK(document.isStandalone && document.kind == NSXMLDocumentKind && document.name == nil);
    CHECK_EQ(document.rootElement.childCount, 3u);
    CHECK_STR(document.rootElement.stringValue.UTF8String, "é one & <two>c");
    CHECK_XML([document copy], document.XMLString.UTF8String);

    NSXMLDocument *again = [[NSXMLDocument alloc] initWithData:document.XMLData options:0 error:NULL];
    CHECK([again isEqual:document] && [again.characterEncoding isEqual:@"UTF-8"]);
    NSURL *latin = [NSURL URLWithString:@"data:,%3C%3Fxml%20version='1.0'%20encoding='latin1'%3F%3E%3Ca%3E%E9%3C/a%3E"];
    NSXMLDocument *loaded = [[NSXMLDocument alloc] initWithContentsOfURL:latin options:0 error:NULL];
    CHECK_XML(loaded.rootElement, "<a>é</a>");
    CHECK([loaded.URI isEqual:latin.absoluteString]);

    CHECK_XML(read_with(@"<a> <![CDATA[<]]> </a>", NSXMLNodePreserveCDATA | NSXMLNodePreserveWhitespace), "<a> <![CDATA[<]]> </a>");
    CHECK_XML(element(@"<a> <b xml:space='preserve'><c> </c></b></a>"), "<a><b xml:space=\"preserve\"><c> </c></b></a>");

    NSError *error;
    CHECK([[NSXMLDocument alloc] initWithXMLString:@"<a>\n</b>" options:0 error:&error] == nil);
    CHECK([error.domain isEqual:NSXMLParserErrorDomain] && error.code == NSXMLParserTagNameMismatchError);
    CHECK([error.userInfo[@"NSXMLParserErrorLineNumber"] isEqual:@2]);
    CHECK(element(@"<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>") == nil);
}

static NSString *repeated(NSString *text, NSUInteger count) {
    return [@"" stringByPaddingToLength:text.length * count withString:text startingAtIndex:0];
}

/// A node takes far more memory than its text, of which this has only 3 MB.
TEST(the_nodes_of_entities_count_towards_their_limit) {
    NSString *text = [NSString stringWithFormat:@"<!DOCTYPE r [<!ENTITY e '%@'>]><r>%@</r>", repeated(@"<!---->", 1000), repeated(@"&e;", 400)];
    NSError *error;
    CHECK(![[NSXMLDocument alloc] initWithXMLString:text options:0 error:&error] && error.code == NSXMLParserEntityRefLoopError);
}

TEST(writing) {
    NSXMLDocument *document = read_with(@"<?xml version='1.0'?><a><b k=\"'\"/><c><d>x<e><f/></e></d></c></a>", 0);
    CHECK_STR([document XMLStringWithOptions:NSXMLNodePrettyPrint | NSXMLNodeCompactEmptyElement | NSXMLNodeUseSingleQuotes].UTF8String,
              "<?xml version='1.0'?>\n<a>\n    <b k='&apos;'/>\n    <c>\n        <d>x<e><f/></e></d>\n    </c>\n</a>");

    NSXMLNode *section = [[NSXMLNode alloc] initWithKind:NSXMLTextKind options:NSXMLNodeIsCDATA];
    section.stringValue = @"]]><x/>";
    NSArray *children = @[ section, [NSXMLNode commentWithStringValue:@"---><x/>-"],
                           [NSXMLNode processingInstructionWithName:@"p" stringValue:@"?><x/>"] ];
    NSXMLElement *hostile = [NSXMLNode elementWithName:@"a" children:children attributes:nil];
    [hostile setAttributesWithDictionary:@{@"k" : @"\"\n"}];
    CHECK_XML(hostile, "<a k=\"&quot;&#xA;\"><![CDATA[]]]]><![CDATA[><x/>]]><!--- - -><x/>- --><?p ? ><x/>?></a>");
    hostile.name = @"a><x";
    CHECK_RAISES(NSInvalidArgumentException, (void)hostile.XMLString);
    CHECK([hostile.description hasPrefix:@"<a><x k="]);

    NSXMLElement *spaced = element(@"<a><b xml:space='preserve'><c/></b></a>");
    CHECK([element([spaced XMLStringWithOptions:NSXMLNodePrettyPrint]) isEqual:spaced]);
    spaced.objectValue = spaced;
    CHECK_RAISES(NSInvalidArgumentException, (void)spaced.XMLString);
    spaced.objectValue = nil;
}

/// Whatever the text, it comes back.
TEST(round_trips) {
    NSArray<NSString *> *pieces = @[ @"<", @">", @"&", @"\"", @"'", @"]]", @"\r", @"\n", @"\t", @" ", @"é", @"😀", @"amp;", @"#" ];
    unsigned seed = 1;
    for (int round = 0; round < 100; round++) {
        NSMutableString *text = [NSMutableString stringWithString:@"x"];
        for (int i = 0; i < 8; i++) [text appendString:pieces[rand_r(&seed) % pieces.count]];
        NSXMLElement *original = [NSXMLNode elementWithName:@"a" stringValue:text];
        [original addAttribute:[NSXMLNode attributeWithName:@"k" stringValue:text]];
        NSXMLElement *back = element([original XMLStringWithOptions:round % 2 ? NSXMLNodeUseSingleQuotes : 0]);
        CHECK([back.stringValue isEqual:text] && [[back attributeForName:@"k"].stringValue isEqual:text]);
    }
}

TEST(editing) {
    NSXMLElement *root = element(@"<r><a><x/></a><b/><c/></r>");
    NSXMLNode *a = [root childAtIndex:0], *b = a.nextSibling, *c = root.children.lastObject, *x = a.nextNode;
    CHECK(x.nextNode == b && b.previousNode == x && a.previousNode == root && c.previousSibling == b && !c.nextNode && x.level == 2);
    [root insertChildren:@[ element(@"<m/>"), element(@"<n/>") ] atIndex:1];
    CHECK_EQ(b.index, 3u);
    [b detach];
    [root replaceChildAtIndex:1 withNode:b];
    [root removeChildAtIndex:2];
    [root setChildren:root.children.reverseObjectEnumerator.allObjects];
    CHECK_XML(root, "<r><c></c><b></b><a><x></x></a></r>");

    CHECK_RAISES(NSInternalInconsistencyException, [root addChild:x]);
    CHECK_RAISES(NSInvalidArgumentException, [(NSXMLElement *)x addChild:root]);
    CHECK_RAISES(NSInvalidArgumentException, [root setChildren:@[ a, a ]]);
    CHECK_RAISES(NSInvalidArgumentException, [root addChild:[NSXMLNode attributeWithName:@"k" stringValue:@""]]);
    CHECK_RAISES(NSRangeException, [root removeChildAtIndex:3]);
    CHECK_RAISES(NSRangeException, [root childAtIndex:3]);
    CHECK(root.childCount == 3 && a.parent == root);

    root.objectValue = @12;
    CHECK(a.parent == nil && [root.objectValue isEqual:@12]);
    [root addChild:[NSXMLNode textWithStringValue:@"3"]];
    [root normalizeAdjacentTextNodesPreservingCDATA:YES];
    CHECK_EQ(root.childCount, 1u);
    for (NSString *name in @[ @"k", @"l", @"m" ]) [root addAttribute:[NSXMLNode attributeWithName:name stringValue:@"old"]];
    [root addAttribute:[NSXMLNode attributeWithName:@"k" stringValue:@"new"]];
    [root removeAttributeForName:@"l"];
    CHECK_XML(root, "<r k=\"new\" m=\"old\">123</r>");

    @autoreleasepool {
        NSXMLDocument *document = [[NSXMLDocument alloc] initWithRootElement:root];
        CHECK(root.rootDocument == document && document.rootElement == root);
    }
    CHECK(root.parent == nil);
    CHECK([[[NSXMLNode alloc] initWithKind:NSXMLElementKind] isKindOfClass:NSXMLElement.class]);
}

TEST(a_document_has_one_root) {
    NSXMLDocument *document = read_with(@"<!--c--><a/>", 0);
    CHECK_RAISES(NSInvalidArgumentException, [document addChild:element(@"<b/>")]);
    CHECK_RAISES(NSInvalidArgumentException, [document replaceChildAtIndex:0 withNode:element(@"<b/>")]);
    CHECK_RAISES(NSInvalidArgumentException, [document setChildren:@[ element(@"<b/>"), element(@"<c/>") ]]);
    [document replaceChildAtIndex:1 withNode:element(@"<b/>")];
    CHECK_XML(document, "<!--c--><b></b>");
}

TEST(indexes_follow_every_edit) {
    NSXMLElement *root = element(@"<r k='1' l='2' m='3'/>");
    NSMutableArray<NSXMLNode *> *model = [NSMutableArray array];
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        NSUInteger place = rand_r(&seed) % (model.count + 1);
        if (place < model.count && rand_r(&seed) % 5 < 2) {
            [model[place] detach];
            [model removeObjectAtIndex:place];
        } else {
            [model insertObject:[NSXMLNode elementWithName:@"a"] atIndex:place];
            [root insertChild:model[place] atIndex:place];
        }
        if (round % 7 == 0) root.attributes = @[ root.attributes[1], root.attributes[2], root.attributes[0] ];
        if (model.count == 0) continue;
        place = rand_r(&seed) % model.count;
        CHECK(model[place].index == place && [root childAtIndex:place] == model[place] && root.attributes[1].index == 1);
    }
}

TEST(normalizing) {
    NSXMLElement *root = read_with(@"<r><![CDATA[<]]>x<a>y<![CDATA[z]]></a></r>", NSXMLNodePreserveCDATA).rootElement;
    [root addChild:[NSXMLNode textWithStringValue:@""]];
    [root normalizeAdjacentTextNodesPreservingCDATA:YES];
    CHECK_EQ(root.childCount, 3u);
    [root normalizeAdjacentTextNodesPreservingCDATA:NO];
    CHECK_XML(root, "<r>&lt;x<a>yz</a></r>");
}

TEST(namespaces) {
    NSXMLElement *root = element(@"<r xmlns='one' xmlns:p='two'><p:a k='1' p:k='2'/><a xmlns:p='three'/></r>");
    NSXMLElement *first = [root elementsForLocalName:@"a" URI:@"two"].firstObject, *second = [root elementsForName:@"a"].firstObject;
    CHECK([first.prefix isEqual:@"p"] && [first.localName isEqual:@"a"] && [second.URI isEqual:@"one"]);
    CHECK_XML([first attributeForLocalName:@"k" URI:nil], "k=\"1\"");
    CHECK_XML([first attributeForLocalName:@"k" URI:@"two"], "p:k=\"2\"");
    CHECK_XML([second resolveNamespaceForName:@"p:x"], "xmlns:p=\"three\"");
    CHECK([[first resolvePrefixForNamespaceURI:@"two"] isEqual:@"p"] && ![second resolvePrefixForNamespaceURI:@"two"]);
    CHECK(root.attributes == nil && root.namespaces.count == 2 && ![first namespaceForPrefix:@"p"]);
    [root addNamespace:[NSXMLNode namespaceWithName:@"p" stringValue:@"ignored"]];
    [root removeNamespaceForPrefix:@""];
    NSXMLElement *made = [NSXMLNode elementWithName:@"p:b"], *plain = [NSXMLNode elementWithName:@"b"];
    [first setChildren:@[ made, plain ]];
    CHECK([made.URI isEqual:@"two"] && plain.URI == nil);

    NSXMLElement *copy = [first copy];
    [second detach];
    CHECK([copy.URI isEqual:@"two"] && [copy attributeForLocalName:@"k" URI:@"two"] && [second.URI isEqual:@"one"]);
    CHECK([element(@"<r><a xmlns='one'><b xmlns=''/></a><c/></r>") childAtIndex:1].URI == nil);

    root.namespaces = @[ [NSXMLNode predefinedNamespaceForPrefix:@"xs"], [NSXMLNode namespaceWithName:@"xs" stringValue:@"ignored"] ];
    CHECK_XML(root.namespaces.lastObject, "xmlns:xs=\"http://www.w3.org/2001/XMLSchema\"");
    CHECK([NSXMLNode predefinedNamespaceForPrefix:@"xsi"] && ![root resolveNamespaceForName:@"xsi:type"]);
}

TEST(equality) {
    NSXMLElement *one = element(@"<a k='1' l='2'><b/><c>x</c></a>"), *same = element(@"<a l='2' k='1'> <b></b><c>&#120;</c></a>");
    CHECK([one isEqual:same] && one.hash == same.hash);
    for (NSString *other in @[ @"<a k='1' l='3'><b/><c>x</c></a>", @"<a k='1' l='2'><b><c>x</c></b></a>",
                               @"<a k='1' l='2'><b/><c>y</c></a>", @"<a k='1' l='2'><b/><c><!--x--></c></a>",
                               @"<a k='1' l='2' m=''><b/><c>x</c></a>", @"<a k='1' l='2'><b/><c>x</c><d/></a>" ])
        CHECK(![one isEqual:element(other)] && ![element(other) isEqual:one]);
}

TEST(depth) {
    NSXMLElement *root = [NSXMLNode elementWithName:@"a"], *last = root;
    for (int i = 1; i < 5000; i++) {
        NSXMLElement *next = [NSXMLNode elementWithName:@"a"];
        [last addChild:next];
        last = next;
    }
    CHECK([element([[root copy] XMLString]) isEqual:root]);
}
