package dev.cairn.catalog;

import dev.cairn.operation.Catalog;
import java.util.List;

/** The catalog of everything that Cairn can be asked. */
public final class Operations {
  private Operations() {}

  public static Catalog catalog() {
    return new Catalog(
        all ->
            List.of(
                new Brief(),
                new Remember(),
                new Recall(),
                new Check(),
                new Read(),
                new Revise(),
                new Forget(),
                new Review(),
                new Settle(),
                new History(),
                new Restore(),
                new StoreStatus(),
                new Rebuild(),
                new Import(),
                new Export(),
                new LinkFolder(),
                new ListLinks(),
                new Unlink(),
                new Hooks(),
                new Mute(),
                new Help(all),
                new Execute(all)));
  }
}
