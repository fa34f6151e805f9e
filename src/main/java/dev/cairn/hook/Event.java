package dev.cairn.hook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event of a client.
 *
 * @param conversation tells conversations, and their subagents, apart; empty if the client does not
 * @param toolUse the same for each event of one use of a tool; empty if the client does not say
 */
record Event(
    Client client,
    String name,
    String conversation,
    String toolUse,
    @Nullable String directory,
    List<Happening> happenings) {}
