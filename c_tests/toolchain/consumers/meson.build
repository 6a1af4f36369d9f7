project('consumer', 'c', 'objc')

executable('shared', 'hello.c', dependencies: dependency('objrt'))
executable('static', 'hello.c', dependencies: dependency('objrt', static: true))
executable('objc', 'hello.m', dependencies: dependency('objrt-objc'), objc_args: '-fobjc-arc')
