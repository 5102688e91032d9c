package web

func (s *Server) appointmentRoutes(site) {}
