# The style that every plot shares. The lines above it set the variables that it reads.

# The data and the picture lie beside this script, wherever it is run from.
set encoding utf8
folder = "./"
do for [i = 1:strlen(ARG0)] {
    if (ARG0[i:i] eq "/") { folder = (ARG0[1:1] eq "/" ? "" : "./") . ARG0[1:i] }
}
data = folder . data_file

paper = dark ? "#1b1e23" : "#ffffff"
ink = dark ? "#e8e8e8" : "#202020"
faint = dark ? "#a0a6ad" : "#5a5a5a"
rule = dark ? "#3a3f47" : "#e0e0e0"

# The palette of Okabe and Ito, which people with colour blindness can tell apart.
colours = dark ? "#56b4e9 #e69f00 #009e73 #cc79a7 #f0e442 #d55e00 #0072b2 #999999" \
               : "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 #999999"
colour(i) = word(colours, (i - 1) % 8 + 1)

if (png) {
    set terminal pngcairo size width, height noenhanced background rgb paper font "sans,11"
} else {
    set terminal svg size width, height fixed noenhanced background rgb paper font "sans-serif,14"
}
set output folder . picture_file

small = png ? ",9" : ",11"
set label 2 heading at screen 0.5, screen 1 offset 0, -1.1 center textcolor rgb ink \
    font (png ? ",13" : ",17")
set tmargin 1.2 + 1.3 * heading_lines + key_lines
set xlabel x_label textcolor rgb ink
set ylabel y_label textcolor rgb ink
set label 1 caption at screen 0.01, character (caption_lines - 0.3) left textcolor rgb faint font small
set bmargin 3.9 + caption_lines + tick_lines * (png ? 1 : 0.8)
set border 3 linecolor rgb faint
set xtics out nomirror scale 0.5 textcolor rgb ink
set ytics out nomirror scale 0.5 textcolor rgb ink
set grid ytics linetype 1 linecolor rgb rule
set key at graph 0.5, 1.01 center bottom horizontal Left reverse samplen 2 textcolor rgb ink font small
set pointintervalbox 0
if (tick_lines > 0) { set xtics rotate by 45 right font small }
if (logarithmic) { set logscale y; unset mytics }
if (percent) { set format y "%g%%" }
