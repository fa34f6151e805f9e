package dev.cairn.catalog.asset;

import dev.cairn.archive.Packer;
import dev.cairn.archive.Spool;
import dev.cairn.operation.Argument;
import dev.cairn.operation.Call;
import dev.cairn.operation.Effect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class AttachAsset extends FileOperation<AttachAsset.Arguments, Publisher.Delivery> {
  record Arguments(
      @Argument(value = AssetOperations.MEMORY, positional = true) String id,
      @Argument(value = "A ZIP archive, or a folder to zip", positional = true) String file,
      @Argument(AssetOperations.KIND) String kind,
      @Argument("Default: 1.0.0, or the next patch") @Nullable String version,
      @Argument(value = AssetOperations.PROPOSE, fallback = "false") boolean propose) {}

  AttachAsset() {
    super(
        "asset_attach",
        Arguments.class,
        Effect.ADDS,
        "Publish files as a new version of a memory's asset pack.",
        "{\"id\":\"/services/billing.md\",\"file\":\"diagrams\",\"kind\":\"diagrams\"}");
  }

  @Override
  Publisher.Delivery run(Call call, Courier courier, Arguments given) throws IOException {
    ListAssets.Holding holder = courier.require(given.id());
    Path source = call.hostPath(given.file());
    Packer packer = Files.isDirectory(source) ? new Packer(source) : null;
    try (Spool archive =
        packer != null ? packer.zip(Map.of()) : Spool.of(() -> Files.newInputStream(source))) {
      return new Publisher(call, courier)
          .publish(
              new Publisher.Parcel(
                  holder.path(),
                  given.kind(),
                  given.version(),
                  archive.file(),
                  packer == null ? List.of() : packer.leftOut(),
                  Optional.empty()),
              Optional.of(holder),
              given.propose());
    }
  }

  @Override
  protected String text(Arguments given, Publisher.Delivery result) {
    return result.text();
  }
}
