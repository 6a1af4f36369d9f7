// boost::intrusive_ptr, with the counter that is safe under threads.
#include <boost/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

struct Item : boost::intrusive_ref_counter<Item, boost::thread_safe_counter> {
    long fields[2] = {};
};

static boost::intrusive_ptr<Item> make_item() { return new Item; }
static size_t count_of(const boost::intrusive_ptr<Item> &item) { return item->use_count(); }

#include "handles.hpp"
