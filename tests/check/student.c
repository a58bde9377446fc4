/* A student's Game of Life. Lines of #define above this give it a habit or a mistake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifndef MAX
#define MAX 200
#endif
#ifndef STRIDE
#define STRIDE cols
#endif
#ifndef FORGETS
#define FORGETS 0
#endif
#ifndef EXTRA
#define EXTRA 0
#endif
#ifndef AFTER
#define AFTER
#endif

static int rows, cols;
static char now[40000], next[40000];

static void load(const char *name) {
    char line[300], cells[40000];
    FILE *file = fopen(name, "r");
    if (!file) exit(2);
    for (rows = 0; fscanf(file, "%299s", line) == 1;) {
        if (line[0] > '1' && line[0] <= '9') continue;
        cols = strlen(line) > MAX ? MAX : strlen(line);
        for (int c = 0; c < cols; c++) cells[rows * cols + c] = line[c] == '1' || line[c] == '#';
        rows++;
    }
    for (int k = 0; k < rows * cols; k++) {
        int from = k / cols * STRIDE + k % cols;
        now[k] = from < rows * cols && cells[from];
    }
}

static void show(void) {
    for (int k = 0; k < rows * cols; k++) printf(k % cols == cols - 1 ? "%c\n" : "%c", ".*"[(int)now[k]]);
    puts("");
}

static void step(void) {
    for (int k = 0; k < rows * cols; k++) {
        int r = k / cols, c = k % cols, count = 0;
        for (int y = r - 1; y <= r + 1; y++)
            for (int x = c - 1; x <= c + 1; x++)
                if (y >= 0 && y < rows && x >= 0 && x < cols && (y != r || x != c) && !(FORGETS))
                    count += now[y * cols + x];
        next[k] = count == 3 || (count == 2 && now[k]);
    }
    memcpy(now, next, sizeof now);
}

int main(int argc, char **argv) {
#if defined ASKS
    char word[99];
    int n;
    printf("Your name? "), scanf("%98s", word);
    printf("Which file? "), scanf("%98s", word);
    load(word), show();
    for (char more = 'y'; more == 'y';) {
        printf("How many generations? ");
        if (scanf("%d", &n) != 1) return 1;
        while (n-- > 0) step(), show();
        printf("Go on? (y/n) "), scanf(" %c", &more);
        AFTER
    }
#elif defined OWN
    rows = 9, cols = 14;
    for (int k = 0; k < rows * cols; k++) now[k] = (k * k / 7 + k / 3) % 3 == 0;
    for (;;) show(), puts("Press Enter"), getchar(), step();
#else
    if (argc < 3) return 1;
    load(argv[1]), show();
    for (int n = atoi(argv[2]) + EXTRA; n > 0; n--) step(), show();
    AFTER
#endif
    return 0;
}
