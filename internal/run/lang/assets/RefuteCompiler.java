import java.io.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import javax.tools.*;

/**
 * Compiles Java without starting a JVM each time, since the compiler takes long to warm up.
 *
 * <p>If the first argument is "bundle", it compiles the packages in the folder "sources" into "out",
 * leaving out those that have errors. It lists them in "out/failed". The other arguments are javac's flags.
 *
 * <p>If the only argument is "serve", it takes such arguments, or else just javac's, from descriptor 3:
 * one on each line, and then an empty line. It answers on descriptor 4 with the byte 0 if it has succeeded.
 */
public final class RefuteCompiler {
  private static final List<String> OWN_FLAGS = Arrays.asList(
      "-d", "out", "-proc:none", "-nowarn", "-g:none", "-Xmaxerrs", "100000",
      // Look for errors in every file, and generate no code before that.
      "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=simple",
      // This way of joining strings starts much more quickly.
      "-XDstringConcat=inline");

  private static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  public static void main(String[] args) throws IOException {
    if (!args[0].equals("serve")) System.exit(compile(Arrays.asList(args)) ? 0 : 1);
    BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), "UTF-8"));
    OutputStream replies = new FileOutputStream("/dev/fd/4");
    List<String> request = new ArrayList<>();
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      if (line.isEmpty()) {
        replies.write(compile(request) ? 0 : 1);
        request.clear();
      } else {
        request.add(line);
      }
    }
  }

  private static boolean compile(List<String> args) throws IOException {
    if (args.get(0).equals("bundle")) return compileBundle(args.subList(1, args.size()));
    // The command javac looks for other classes in the current folder, but this compiler would look in its own jar.
    List<String> all = new ArrayList<>(Arrays.asList("-cp", "."));
    all.addAll(args);
    return compiler.run(null, null, new ByteArrayOutputStream(), all.toArray(new String[0])) == 0;
  }

  private static boolean compileBundle(List<String> usersFlags) throws IOException {
    List<String> flags = new ArrayList<>(OWN_FLAGS);
    flags.addAll(usersFlags);
    Set<String> failed = new TreeSet<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      while (true) {
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromFiles(sourcesWithout(failed));
        if (compiler.getTask(null, files, messages, flags, null, sources).call()) break;
        boolean hasFoundMore = failed.addAll(packagesWithErrors(messages));
        if (!hasFoundMore) return false;
      }
    }
    Files.write(Paths.get("out", "failed"), failed);
    return true;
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
