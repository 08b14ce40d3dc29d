# Has the program COMMAND write its man page and its completions into the folder OUT.

cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${COMMAND} manual OUTPUT_FILE ${OUT}/cantrip.1 COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${COMMAND} completion bash OUTPUT_FILE ${OUT}/cantrip.bash
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${COMMAND} completion zsh OUTPUT_VARIABLE zsh COMMAND_ERROR_IS_FATAL ANY)
# zsh runs the file at the first Tab, which it must therefore answer as well.
file(WRITE ${OUT}/_cantrip "#compdef cantrip\n${zsh}_bash_complete -o default -F _cantrip\n")
