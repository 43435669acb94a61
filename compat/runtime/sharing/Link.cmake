# Joins OBJECTS into cudart.o, with EntryPoints.S in front of each function of the API.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

run(${TOOLS}/ld.lld -r ${OBJECTS} -o own.o)
run(${TOOLS}/llvm-nm --defined-only --extern-only --just-symbol-name own.o)
string(REGEX MATCHALL "[^\n]+" names "${output}")
list(FILTER names INCLUDE REGEX "^(__)?cuda")

list(TRANSFORM names REPLACE ".+" "\\0 \\0.own\n" OUTPUT_VARIABLE renames)
list(TRANSFORM names REPLACE ".+" "entry \\0\n" OUTPUT_VARIABLE entries)
file(WRITE renames ${renames})
file(WRITE entry_points.inc ${entries})
string(SHA1 identity "${VERSION} ${names}")
string(SUBSTRING ${identity} 0 11 identity)
file(WRITE identity.h "#define IDENTITY \"${identity}\"\n")

run(${TOOLS}/llvm-objcopy --redefine-syms=renames own.o)
run(${TOOLS}/clang -c -I. ${CMAKE_CURRENT_LIST_DIR}/EntryPoints.S -o entry_points.o)
run(${TOOLS}/ld.lld -r own.o entry_points.o -o cudart.o)
run(${TOOLS}/llvm-objcopy --wildcard --localize-symbol=*.own cudart.o)
