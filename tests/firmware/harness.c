/* An ATmega328P in simavr that moves only when told to, so that a busy machine changes no result.
 *
 * usage: harness FILE.hex...   (with a bootloader among them, the chip starts there)
 *
 * Commands, one a line:
 *   reset                  pulse the reset pin
 *   run MS UNTIL_LINE HEX  send HEX at the chip's own speed, then run until the serial line has been
 *                          quiet for MS, or with UNTIL_LINE=1 until the chip ends a line
 * Each is answered by any number of
 *   sent XX                a byte from the chip
 *   train START END HEX    pulses on D6: first and last edge in cycles, then each pulse's low time
 *                          before it (0 for the first) and its high time, a byte each
 * and then by
 *   done CYCLE LOST BAUD
 */
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HZ 16000000
#define MCUSR 0x54
#define EXTRF 2
#define UART_HOLDS 3 /* two bytes in the receive buffer and one in the shift register */
#define LONGEST_LOW 255

static avr_t *avr;
static avr_uart_t *uart;

static const char *outgoing = "";
static avr_cycle_count_t last_traffic;
static int line_ended, unread;
static unsigned long lost;

static uint8_t train[1 << 16];
static size_t train_size;
static avr_cycle_count_t train_start, last_edge;
static uint32_t level;

static void end_train(void)
{
    if (!train_size || level || avr->cycle - last_edge <= LONGEST_LOW)
        return;
    printf("train %llu %llu ", (unsigned long long)train_start, (unsigned long long)last_edge);
    for (size_t i = 0; i < train_size; i++) {
        putchar("0123456789abcdef"[train[i] >> 4]);
        putchar("0123456789abcdef"[train[i] & 15]);
    }
    putchar('\n');
    train_size = 0;
}

static void on_strip_pin(avr_irq_t *irq, uint32_t value, void *unused)
{
    if ((value & 1) == level)
        return;
    end_train();
    if (!train_size)
        train_start = last_edge = avr->cycle;
    if (train_size == sizeof train)
        abort();
    avr_cycle_count_t held = avr->cycle - last_edge;
    train[train_size++] = held > 255 ? 255 : held;
    last_edge = avr->cycle;
    level = value & 1;
}

static void on_serial_byte(avr_irq_t *irq, uint32_t value, void *unused)
{
    printf("sent %02x\n", value & 255);
    last_traffic = avr->cycle;
    line_ended = value == '\n';
}

static unsigned cycles_per_bit(void)
{
    unsigned divisor = avr_regbit_get(avr, uart->ubrrl) | avr_regbit_get(avr, uart->ubrrh) << 8;
    return (divisor + 1) * (avr_regbit_get(avr, uart->u2x) ? 8 : 16);
}

/* simavr queues 64 bytes whatever the program is doing. A real UART overruns, so model that here. */
static avr_cycle_count_t deliver_byte(avr_t *unused, avr_cycle_count_t when, void *nothing)
{
    char digits[] = {outgoing[0], outgoing[1], 0};
    outgoing += 2;
    last_traffic = avr->cycle;
    uart->cycles_per_byte = 10 * cycles_per_bit(); /* simavr counts a parity bit that is not there */
    int deaf = avr_regbit_get(avr, uart->rxc.enable) && !avr->sreg[S_I];
    if (deaf && ++unread > UART_HOLDS)
        lost++;
    else
        avr_raise_irq(uart->io.irq + UART_IRQ_INPUT, strtoul(digits, NULL, 16));
    return *outgoing ? when + uart->cycles_per_byte + 29 : 0; /* the host's 115200 against the chip's 117647 */
}

static void run(unsigned quiet_ms, int until_line)
{
    alarm(30); /* a program that never falls quiet fails its test instead of hanging it */
    last_traffic = avr->cycle;
    line_ended = 0;
    while (*outgoing || !((until_line && line_ended) || avr->cycle - last_traffic >= quiet_ms * (HZ / 1000ULL))) {
        /* Checked at every step because a watchdog reset cancels all timers. */
        if (*outgoing && !avr_cycle_timer_status(avr, deliver_byte, NULL))
            avr_cycle_timer_register(avr, HZ / 11520, deliver_byte, NULL);
        int state = avr_run(avr);
        if (state == cpu_Done || state == cpu_Crashed) {
            fprintf(stderr, "the chip stopped at 0x%x\n", avr->pc);
            exit(1);
        }
        if (avr->sreg[S_I])
            unread = 0;
    }
    end_train();
    alarm(0);
}

static void load(const char *path)
{
    ihex_chunk_p chunks;
    int count = read_ihex_chunks(path, &chunks);
    if (count <= 0)
        exit(1);
    for (int i = 0; i < count; i++) {
        if (chunks[i].baseaddr + chunks[i].size > avr->flashend + 1)
            abort();
        memcpy(avr->flash + chunks[i].baseaddr, chunks[i].data, chunks[i].size);
    }
    if (chunks[0].baseaddr > avr->reset_pc)
        avr->reset_pc = chunks[0].baseaddr;
}

static void reset(void)
{
    avr_reset(avr);
    avr->data[MCUSR] = EXTRF; /* Optiboot listens only after the reset pin was pulled */
}

static void never_sleep(avr_t *unused, avr_cycle_count_t cycles) {}
static void never_log(avr_t *unused, const int severity, const char *format, va_list values) {}

int main(int argc, char **argv)
{
    avr_global_logger_set(never_log);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = HZ;
    avr->sleep = never_sleep;
    avr->codeend = avr->flashend;
    memset(avr->data + 0x100, 0xA5, avr->ramend - 0xFF); /* real RAM does not start clear */
    for (int i = 1; i < argc; i++)
        load(argv[i]);
    for (avr_io_t *io = avr->io_port; io; io = io->next)
        if (!strcmp(io->kind, "uart"))
            uart = (avr_uart_t *)io;
    uart->flags = 0;
    avr_irq_register_notify(uart->io.irq + UART_IRQ_OUTPUT, on_serial_byte, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 6), on_strip_pin, NULL);
    reset();

    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        unsigned quiet_ms;
        int until_line, hex_at;
        line[strcspn(line, "\n")] = 0;
        if (sscanf(line, "run %u %d %n", &quiet_ms, &until_line, &hex_at) == 2) {
            outgoing = line + hex_at;
            run(quiet_ms, until_line);
        } else if (!strcmp(line, "reset")) {
            reset();
        } else {
            return 1;
        }
        printf("done %llu %lu %u\n", (unsigned long long)avr->cycle, lost, HZ / cycles_per_bit());
        fflush(stdout);
    }
    return 0;
}
