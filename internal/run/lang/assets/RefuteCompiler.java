import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import javax.tools.*;

/**
 * Compiles the packages in the folder "sources" into "out", leaving out those that have errors. It
 * lists them in "out/failed". Its arguments are javac's flags. One process does all the rounds,
 * since the compiler takes long to warm up.
 */
public final class RefuteCompiler {
  private static final List<String> OWN_FLAGS = Arrays.asList(
      "-d", "out", "-proc:none", "-nowarn", "-g:none", "-Xmaxerrs", "100000",
      // Look for errors in every file, and generate no code before that.
      "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=simple",
      // This way of joining strings starts much more quickly.
      "-XDstringConcat=inline");

  public static void main(String[] args) throws IOException {
    List<String> flags = new ArrayList<>(OWN_FLAGS);
    flags.addAll(Arrays.asList(args));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

    Set<String> failed = new TreeSet<>();
    while (true) {
      DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
      Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromFiles(sourcesWithout(failed));
      if (compiler.getTask(null, files, messages, flags, null, sources).call()) break;
      boolean hasFoundMore = failed.addAll(packagesWithErrors(messages));
      if (!hasFoundMore) System.exit(1);
    }
    Files.write(Paths.get("out", "failed"), failed);
  }

  private static List<File> sourcesWithout(Set<String> packages) {
    List<File> sources = new ArrayList<>();
    for (File folder : new File("sources").listFiles()) {
      if (!packages.contains(folder.getName())) sources.addAll(Arrays.asList(folder.listFiles()));
    }
    return sources;
  }

  private static Set<String> packagesWithErrors(DiagnosticCollector<JavaFileObject> messages) {
    Set<String> packages = new HashSet<>();
    for (Diagnostic<? extends JavaFileObject> message : messages.getDiagnostics()) {
      if (message.getKind() == Diagnostic.Kind.ERROR && message.getSource() != null) {
        packages.add(new File(message.getSource().getName()).getParentFile().getName());
      }
    }
    return packages;
  }
}
