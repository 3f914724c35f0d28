-- The README is index.ipynb moved up a folder, so there its relative links need "nbs/" in front.
local function moved(target)
  if quarto.doc.is_format("html:js") or target:match("^%a+:") or target:match("^#") then
    return target
  end
  return "nbs/" .. target
end

function Link(link)
  link.target = moved(link.target)
  return link
end

function Image(image)
  image.src = moved(image.src)
  return image
end
