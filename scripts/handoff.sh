# shellcheck shell=bash
# Hands a hook's event to a running `cairn mcp`, which answers it sooner than a JVM could start.
# HookChannel is the other end, and describes the exchange.

# handoff ARGUMENT...: every launcher calls this before it starts a JVM. It exits if a server has
# taken the hook, and otherwise returns with standard input unread.
handoff() {
  # A server that has one of these in its environment has another store than a hook that has not.
  [[ -z ${CAIRN_URL:-}${CAIRN_DATABASE_URL:-} ]] || return 0
  [[ ${1:-} == mcp ]] && export CAIRN_HANDOFF=1
  [[ -z ${CAIRN_OFF:-} ]] || return 0
  local folder=${CAIRN_HOME:-${HOME:-}/.cairn} server
  [[ $folder == \~/* ]] && folder=${HOME:-}/${folder:2}
  folder+=/hooks/channels
  # shellcheck disable=SC2034 # launch.sh reads it.
  [[ ${1:-} == mcp && -O $folder ]] && own_channel=$folder/v2.server-$$
  [[ $# == 2 && $1 == hook && $2 != -* ]] || return 0
  # Claude Code gives this variable to a session's first hook, which it starts just before its servers.
  local looks=1
  [[ $2 == claude-code && -n ${CLAUDE_ENV_FILE:-} && -d $folder ]] && looks=6
  while :; do
    for server in "$folder"/v2.server-*; do
      if [[ -p $server && -O $server ]] && kill -0 "${server##*-}" 2>/dev/null; then
        handoff_to "$server" "$folder" "$2"
        return 0
      fi
    done
    ((--looks > 0)) || return 0
    sleep 0.02 2>/dev/null
  done
}

# handoff_to SERVER FOLDER CLIENT
handoff_to() {
  local name=$$-$RANDOM patience=0.3 answer='' sender
  ((BASH_VERSINFO[0] >= 4)) || patience=1
  mkfifo -m 600 "$2/$name.in" "$2/$name.out" 2>/dev/null || return
  # Pipes that are opened both ways never wait for the other end.
  {
    echo "$name" 1<>"$1"
    if IFS= read -r -d '' -t "$patience" _ <&8; then
      printf '%s\0' "$3" "$PWD" "${CLAUDE_PROJECT_DIR:-}" "${CLAUDE_CONFIG_DIR:-}" \
        "${CLAUDE_CODE_PROJECT_DIR_NAME:-}" "${CLAUDE_CODE_DISABLE_AUTO_MEMORY:-}" >&7
      cat <&0 >&7 2>/dev/null 8>&- &
      sender=$!
      exec 7>&-
      IFS= read -r -d '' -t 5 answer <&8 || {
        answer=0
        kill "$sender" 2>/dev/null
      }
    fi
  } 7<>"$2/$name.in" 8<>"$2/$name.out"
  [[ -e $2/$name.out ]] && rm -f "$2/$name.in" "$2/$name.out"
  if [[ -n $answer ]]; then
    printf '%s' "${answer:1}"
    [[ $answer == 2* ]] && exit 2
    exit 0
  fi
}
