# Run as a script: writes every file of SHADER_DIR into OUTPUT as the table of gpu/shader_source.h.
file(GLOB names RELATIVE ${SHADER_DIR} ${SHADER_DIR}/*)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${SHADER_DIR}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"gpu/shader_source.h\"\n"
                     "const EmbeddedShader EMBEDDED_SHADERS[] = {\n${rows}    {0, 0}};\n")
