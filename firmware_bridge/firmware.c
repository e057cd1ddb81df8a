/* Stakelight's LED board: an ATmega328P at 16 MHz (Arduino Nano or Uno) with WS2812 LEDs on D6.
 *
 * docs/led-link.md specifies the wire format. `stakelight flash` builds this file and sets MAX_MA.
 * The watchdog stays off: the old Nano bootloader never clears it, and would reset for ever.
 */
#define F_CPU 16000000UL

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdbool.h>
#include <stdint.h>
#include <util/atomic.h>
#include <util/delay.h>

#ifndef MAX_MA
#define MAX_MA 400
#endif

#define VERSION 1
#define MAX_LEDS 300
#define GAP_MS 20       /* this much quiet ends a frame, whole or not */
#define SILENCE_MS 3000 /* this long without a good frame blanks the strip */
#define IDLE_MA 1       /* a dark LED */
#define CHANNEL_MA 20   /* one colour at 255 */
#define LATCH_US 300    /* recent WS2812Bs need 280 */
#define STRIP_PIN _BV(PD6)
#define GAP (-1)

#define QUOTE(x) #x
#define TEXT(x) QUOTE(x)
static const char GREETING[] = "Stakelight " TEXT(VERSION) " leds=" TEXT(MAX_LEDS) " ma=" TEXT(MAX_MA) "\n";

static uint8_t pixels[3 * MAX_LEDS];
static uint16_t lit = MAX_LEDS; /* LEDs that may be on: any of them, since a strip outlasts our reset */
static uint32_t crc;

static volatile uint8_t inbox[256]; /* the 8-bit indices wrap by themselves */
static volatile uint8_t inbox_head, inbox_tail;
static volatile uint8_t quiet_ms;
static volatile uint16_t blank_in_ms;

ISR(USART_RX_vect)
{
    inbox[inbox_head++] = UDR0;
    quiet_ms = 0;
}

ISR(TIMER0_COMPA_vect)
{
    if (quiet_ms < GAP_MS)
        quiet_ms++;
    if (blank_in_ms)
        blank_in_ms--;
}

/* A bit takes 20 cycles (1.25 us): high for 5 (a zero) or 12 (a one). Interrupts must be off. */
static void write_byte(uint8_t value)
{
    uint8_t bits = 8;
    __asm__ volatile("1: out  %[port], %[high] \n" /* cycle 0 */
                     "   rjmp .+0              \n"
                     "   nop                   \n"
                     "   sbrs %[value], 7      \n"
                     "   out  %[port], %[low]  \n" /* cycle 5 */
                     "   lsl  %[value]         \n"
                     "   rjmp .+0              \n"
                     "   rjmp .+0              \n"
                     "   nop                   \n"
                     "   out  %[port], %[low]  \n" /* cycle 12 */
                     "   rjmp .+0              \n"
                     "   rjmp .+0              \n"
                     "   dec  %[bits]          \n"
                     "   brne 1b               \n"
                     : [value] "+&r"(value), [bits] "+&r"(bits)
                     : [port] "I"(_SFR_IO_ADDR(PORTD)), [high] "r"((uint8_t)(PORTD | STRIP_PIN)),
                       [low] "r"((uint8_t)(PORTD & ~STRIP_PIN)));
}

/* Write the first `count` pixels, and darken whatever an earlier, longer frame lit beyond them. */
static void show(uint16_t count)
{
    const uint8_t *pixel = pixels;
    ATOMIC_BLOCK(ATOMIC_FORCEON)
    {
        for (uint16_t led = 0; led < count; led++, pixel += 3) {
            write_byte(pixel[1]); /* a WS2812 takes green first */
            write_byte(pixel[0]);
            write_byte(pixel[2]);
        }
        for (uint16_t byte = 3 * count; byte < 3 * lit; byte++)
            write_byte(0);
        blank_in_ms = SILENCE_MS;
    }
    lit = count;
    _delay_us(LATCH_US);
}

/* Dim the frame evenly to fit the cap. The scale has 12 bits: the most that can't overflow. */
static void limit_current(uint16_t count)
{
    uint32_t idle = (uint32_t)IDLE_MA * count;
    uint32_t allowed = idle < MAX_MA ? (MAX_MA - idle) * 255 / CHANNEL_MA : 0;
    uint32_t wanted = 0;
    for (uint16_t i = 0; i < 3 * count; i++)
        wanted += pixels[i];
    if (wanted <= allowed)
        return;
    uint16_t scale = (allowed << 12) / wanted;
    for (uint16_t i = 0; i < 3 * count; i++)
        pixels[i] = (uint16_t)((uint32_t)pixels[i] * scale >> 8) >> 4;
}

static void blank_if_abandoned(void)
{
    bool due;
    ATOMIC_BLOCK(ATOMIC_FORCEON) { due = blank_in_ms == 0; }
    if (due && lit)
        show(0);
}

/* The next byte, added to the running CRC-32, or GAP once the line has gone quiet. */
static int16_t next_byte(void)
{
    /* Every wait passes through here, so endless noise can't keep an old frame lit. */
    blank_if_abandoned();
    while (inbox_head == inbox_tail) {
        if (quiet_ms == GAP_MS)
            return GAP;
        sleep_mode(); /* a byte that slips in just before this waits for the next tick at worst */
    }
    uint8_t byte = inbox[inbox_tail++];
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++)
        crc = crc & 1 ? crc >> 1 ^ 0xEDB88320UL : crc >> 1;
    return byte;
}

static bool read_bytes(void *into, uint16_t size)
{
    for (uint8_t *at = into; size--; at++) {
        int16_t byte = next_byte();
        if (byte == GAP)
            return false;
        *at = byte;
    }
    return true;
}

static void send_byte(char byte)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static void send(const char *text)
{
    while (*text)
        send_byte(*text++);
}

static void acknowledge(uint32_t checksum)
{
    send("OK ");
    for (int8_t shift = 28; shift >= 0; shift -= 4)
        send_byte("0123456789abcdef"[checksum >> shift & 15]);
    send_byte('\n');
}

/* Read what follows a frame's first byte, and show it if every byte is right. */
static bool take_frame(void)
{
    struct {
        uint8_t magic, version, sequence, count_high, count_low;
    } header;
    if (!read_bytes(&header, sizeof header) || header.magic != 'L' || header.version != VERSION)
        return false;
    uint16_t count = (uint16_t)header.count_high << 8 | header.count_low;
    if (count == 0 || count > MAX_LEDS || !read_bytes(pixels, 3 * count))
        return false;
    uint32_t computed = ~crc, stated; /* little-endian, like the AVR */
    if (!read_bytes(&stated, sizeof stated) || stated != computed)
        return false;
    limit_current(count);
    show(count);
    /* Only now may the host send again: bytes that arrive during show() are lost. */
    acknowledge(computed);
    return true;
}

/* Skip to the next quiet moment, so that pixel data is never taken for the start of a frame. */
static void refuse(void)
{
    while (next_byte() != GAP)
        ;
    send("NO\n");
}

int main(void)
{
    DDRD |= STRIP_PIN;
    PORTD |= _BV(PD0); /* pull RX up, so that a dead USB chip reads as silence */

    UCSR0A = _BV(U2X0);
    UBRR0 = F_CPU / 8 / 115200 - 1;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXCIE0) | _BV(RXEN0) | _BV(TXEN0);

    TCCR0A = _BV(WGM01); /* a tick each millisecond */
    TCCR0B = _BV(CS01) | _BV(CS00);
    OCR0A = F_CPU / 64 / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);

    _delay_us(LATCH_US); /* the pin floated until now, and the strip may have taken that for data */
    show(0);             /* which also turns interrupts on */
    send(GREETING);

    for (;;) {
        crc = 0xFFFFFFFFUL;
        int16_t first = next_byte();
        if (first == GAP)
            sleep_mode();
        else if (first == 'v')
            send(GREETING);
        else if (first != 0 && !(first == 'S' && take_frame()))
            refuse();
    }
}
