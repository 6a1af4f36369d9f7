// Arrays and dictionaries. Adding and setting include growing and freeing.
#import "rows.h"

static NSMutableArray *new_array(id element) {
    NSMutableArray *array = [[NSMutableArray alloc] init];
    EACH(index, ELEMENTS) [array addObject:element];
    EXPECT([array count] == ELEMENTS);
    return array;
}

ROW("array add") {
    Item *item = some_item();
    REPEAT(ELEMENTS) release(new_array(item));
    EXPECT([item retainCount] == 1);
}

ROW("array enumerate") {
    Item *item = some_item();
    NSArray *array = autorelease(new_array(item));
    REPEAT(ELEMENTS) {
        size_t seen = 0;
        for (id element in array) seen += element == item;
        EXPECT(seen == ELEMENTS);
    }
}

typedef id MakeKey(size_t index);

static id string_key(size_t index) { return [NSString stringWithFormat:@KEY_FORMAT, index]; }

static id number_key(size_t index) { return [NSNumber numberWithInt:key_number(index)]; }

static NSMutableDictionary *new_dictionary(const id keys[ELEMENTS], id value) {
    NSMutableDictionary *dictionary = [[NSMutableDictionary alloc] init];
    EACH(index, ELEMENTS) [dictionary setObject:value forKey:keys[index]];
    EXPECT([dictionary count] == ELEMENTS);
    return dictionary;
}

static void set_all(MakeKey make_key) {
    id keys[ELEMENTS], value = some_item();
    EACH(index, ELEMENTS) keys[index] = make_key(index);
    REPEAT(ELEMENTS) release(new_dictionary(keys, value));
}

// Looks up equal keys that were made separately, as a program does with keys from its input.
static void get_all(MakeKey make_key) {
    id keys[ELEMENTS], value = some_item();
    EACH(index, ELEMENTS) keys[index] = make_key(index);
    NSDictionary *dictionary = autorelease(new_dictionary(keys, value));
    EACH(index, ELEMENTS) keys[index] = make_key(index);
    REPEAT(ELEMENTS) EACH(index, ELEMENTS) EXPECT([dictionary objectForKey:keys[index]] == value);
}

ROW("dictionary set, string key") { set_all(string_key); }
ROW("dictionary get, string key") { get_all(string_key); }
ROW("dictionary set, number key") { set_all(number_key); }
ROW("dictionary get, number key") { get_all(number_key); }
