// The site itself sends every form that is marked `data-play`, so this board needs nothing more.
