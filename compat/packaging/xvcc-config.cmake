# find_package(xvcc) gives:
#
#   xvcc_fp_policy(TARGET target... POLICY setting...)
#   xvcc_fp_policy(SOURCE file... POLICY setting...)
#
# It sets the starting floating-point policy of those CUDA files' device code. A setting is written
# as in a pragma: ftz(on), fmad(truncate), use_fast_math(on), precise. They apply left to right,
# after every other flag, and a file's own come after its target's. POLICY may be left out.
function(xvcc_fp_policy kind)
  if(NOT kind MATCHES "^(TARGET|SOURCE)$")
    message(FATAL_ERROR "xvcc_fp_policy: expected TARGET or SOURCE, not '${kind}'")
  endif()
  # CMake makes each parenthesis an argument of its own.
  string(REGEX REPLACE ";\\(;([a-z]*);\\)" "(\\1)" words "${ARGN}")
  set(names "")
  set(settings "")
  foreach(word IN LISTS words)
    if(settings OR word MATCHES "^(POLICY$|precise$|[a-z_]+\\([a-z]*\\))")
      list(APPEND settings "${word}")
    else()
      list(APPEND names "${word}")
    endif()
  endforeach()
  list(REMOVE_ITEM settings POLICY)
  if(NOT names OR NOT settings)
    message(FATAL_ERROR "xvcc_fp_policy: expected ${kind} names, then settings such as ftz(on)")
  endif()

  list(JOIN settings "," policy)
  string(REPLACE " " "," policy "${policy}")
  set(flag "$<$<COMPILE_LANGUAGE:CUDA>:--fp-policy=${policy}>")
  set_property(${kind} ${names} APPEND PROPERTY COMPILE_OPTIONS "${flag}")
endfunction()
