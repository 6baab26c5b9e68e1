# Bars, one group for each value. After the position, the data has four columns a series: exact,
# sampled, and the two ends of the interval. A sampled series has its exact values as marks.

set xrange [x_low - 0.6 : x_high + 0.6]
set yrange [y_low : y_high]
slot = 0.8 / series
set boxwidth slot * 0.92 absolute
set style fill solid 0.85 noborder
set errorbars 0.8
place(i) = $1 + (i - (series + 1) / 2.0) * slot
at(i, k) = column(4 * i - 3 + k)

plot for [i = 1:series] data using (place(i)):(at(i, sampled[i] ? 2 : 1)) \
         with boxes linecolor rgb colour(i) title names[i], \
     for [i = 1:series] data using (place(i)):(sampled[i] ? at(i, 2) : NaN):(at(i, 3)):(at(i, 4)) \
         with yerrorbars pointtype -1 linewidth 1.2 linecolor rgb ink \
         title (i == first_sampled ? "95% interval" : ""), \
     for [i = 1:series] data using (place(i)):(sampled[i] ? at(i, 1) : NaN) \
         with points pointtype 12 pointsize (png ? 1.4 : 0.8) linewidth 1.2 linecolor rgb ink \
         title (i == first_sampled ? "exact" : "")
