project('sample', 'cpp', 'cuda')
executable('app', 'whole.cu', 'main.cpp', include_directories: 'include',
           dependencies: dependency('cuda', modules: ['cudart_static']))
