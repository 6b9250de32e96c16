# Adds the .cpp files under `folder` to `target`: its tests (*_test.cpp) with TESTS, its product
# code without. Each folder is compiled as one unity file, because parsing the libraries' headers
# takes longer than compiling our code. The sanitized build, which is also the one that clang-tidy
# reads, takes a whole target at once. So names in anonymous namespaces must differ within a target.
function(cairn_add_sources target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "TESTS" "EXCEPT" "")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
       "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  if(arg_TESTS)
    list(FILTER files INCLUDE REGEX "_test\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_(test|fuzz)\\.cpp$")
  endif()
  list(FILTER files EXCLUDE REGEX "/fixtures/")
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER "${parent}" group)
    if(CAIRN_SANITIZE)
      set(group whole)
    endif()
    set_source_files_properties("${file}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAIRN_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
