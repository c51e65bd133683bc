// Misbehaves as its arguments say. Every misdeed is bounded.
#include <arpa/inet.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

static int dive(int depth) {
  volatile char frame[1024] = {1};
  return depth ? dive(depth - 1) + frame[0] : 0;
}

int main(int, char **argv) {
  alarm(20);
  std::string what = argv[1];
  if (what == "spin") for (volatile long i = 0;;) i = i + 1;
  if (what == "sleep") pause();
  if (what == "flood") for (int i = 0; i < 1 << 24; i++) puts("flood");
  if (what == "noise") for (int i = 0; i < 100; i++) fputs(std::string(1 << 20, i < 99 ? 'x' : '!').c_str(), stderr);
  if (what == "crash") raise(SIGSEGV);
  if (what == "hog") for (int i = 0; i < 300; i++) *(volatile char *)memset(malloc(1 << 20), 1, 1 << 20) = 2, usleep(100);
  if (what == "hog") pause();  // until a sample has seen it
  if (what == "dive") printf("%d", dive(100000));
  if (what == "cat") for (int c; (c = getchar()) != EOF;) putchar(c);
  if (what == "map") puts((char *)mmap(nullptr, 100, PROT_READ, MAP_PRIVATE, 0, 0));
  if (what == "env") printf("%s", getenv(argv[2]) ? "set" : "unset");
  if (what == "write") printf("%s", fopen(argv[2], "a") ? "done" : "refused");
  if (what == "chmod") printf("%s", chmod(argv[2], 0) ? "refused" : "done");
  if (what == "fork") for (int i = 0; i < 7; i++) fork(), alarm(20);  // 128 processes
  if (what == "fork") pause();
  if (what == "detach" && fork() == 0) setsid(), alarm(20), pause();
  if (what == "exists") printf("%s", access(argv[2], F_OK) ? "no" : "yes");
  int pair[2];
  if (what == "pair") printf("%s", socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) ? "refused" : "done");
  if (what == "datagram") {
    sockaddr_un to{AF_UNIX, {}};
    strncpy(to.sun_path, argv[2], sizeof to.sun_path - 1);
    bool sent = !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (sockaddr *)&to, sizeof to) == 1;
    printf("%s", sent ? "done" : "refused");
  }
  if (what == "connect") {
    sockaddr_in to{AF_INET, htons(atoi(argv[2])), {htonl(INADDR_LOOPBACK)}, {}};
    printf("%s", connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&to, sizeof to) ? "refused" : "done");
  }
}
