"""Loads the library into a process whose threads are running and whose spare TLS is mostly taken."""

import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

THREADS = 4


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.objc_string_from_utf8.restype = ctypes.c_void_p
    library.objc_autoreleasePoolPush.restype = ctypes.c_void_p
    library.objc_retain_count.restype = ctypes.c_size_t
    return library


def counts_around_a_pool(library: ctypes.CDLL) -> tuple[int, int]:
    text = b"a string on the heap"
    string = ctypes.c_void_p(
        library.objc_string_from_utf8(text, ctypes.c_size_t(len(text)))
    )
    pool = ctypes.c_void_p(library.objc_autoreleasePoolPush())
    library.objc_retain(string)
    library.objc_autorelease(string)
    inside = library.objc_retain_count(string)
    library.objc_autoreleasePoolPop(pool)
    return inside, library.objc_retain_count(string)


def main(hog: str, objrt: str) -> None:
    everyone = Barrier(THREADS)

    def work(library: ctypes.CDLL) -> tuple[int, int]:
        everyone.wait()
        return counts_around_a_pool(library)

    with ThreadPoolExecutor(THREADS) as threads:
        list(threads.map(lambda _: everyone.wait(), range(THREADS)))
        ctypes.CDLL(hog)
        print(list(threads.map(work, [load(objrt)] * THREADS)))


if __name__ == "__main__":
    main(*sys.argv[1:])
